"""All that a learned planner sees, in the chat and in the simulator alike: a row of numbers for each topic on offer."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tutor_core.learner.preferences import route_of
from tutor_core.learner.standing import Standing
from tutor_core.mastery.factors import Floats
from tutor_core.mastery.memory import Memory, retrievability
from tutor_core.planning.outline import outline_of
from tutor_core.planning.plain import on_the_way
from tutor_core.planning.plan import Option
from tutor_core.vocabulary import MODES

# Weights are stored with these names, and are not used with any others.
HISTORY = (
    *("settled", "confirmed", "started", "reopened", "explained", "mastery", "skill", "recall", "stability"),
    *("difficulty", "share_right", "recent", "lately", "streak", "tries", "answers_since", "days_since", "overdue"),
    *("failed_checks", "set_aside"),
)
LINKS = ("below_mastery", "below_skill", "below_recall", "opens", "holds_up", "leads_to")
INTERESTS = ("first_in_order", "last_topic", "on_the_way", "goal")
WHOLE = (
    *("done", "nothing_left", "detours", "ability", "form", "tries_a_topic", "has_goal", "to_goal", "route"),
    *("mean_skill", "mean_recall", "mean_difficulty", "least_skill", "least_recall"),
)
FEATURES = (*HISTORY, *LINKS, *INTERESTS, *WHOLE)

_AT = {name: at for at, name in enumerate(HISTORY)}
_AS_LOGS = [_AT[name] for name in ("stability", "tries", "answers_since", "days_since", "failed_checks", "set_aside")]
_SIGNS = [_AT[name] for name in ("mastery", "skill", "recall")]
_MOST_LOG_ODDS = 7.0
_NO_MEMORY = Memory(stability=0, difficulty=0, day=0, due=0)
_A_WEEK = 7


class View(NamedTuple):
    topics: list[str]
    features: NDArray[np.float32]
    """Topics × `FEATURES`."""
    offered: NDArray[np.bool_]
    """Topics × `MODES`."""

    def option(self, action: int) -> Option:
        return Option(self.topics[action // len(MODES)], MODES[action % len(MODES)])


def view_of(standing: Standing, options: Sequence[Option]) -> View:
    learner, outline = standing.learner, outline_of(standing.course)
    rows = {name: at for at, name in enumerate(dict.fromkeys(option.topic for option in options))}
    offered = np.zeros((len(rows), len(MODES)), bool)
    for topic, mode in options:
        offered[rows[topic], MODES.index(mode)] = True
    history, shown, needed = _history(standing), [outline.place[name] for name in rows], on_the_way(standing)
    is_open = np.zeros(len(history))
    is_open[shown] = offered[:, 0]
    first = options[0].topic if options[0].mode == "teach" else None
    interests = [(name == first, name == learner.last_topic, name in needed, name == learner.goal) for name in rows]
    features = np.empty((len(rows), len(FEATURES)), np.float32)
    own = np.concatenate([history[shown], _links(standing, history, is_open)[shown], interests], axis=1)
    features[:, : own.shape[1]] = own
    features[:, own.shape[1] :] = _whole(standing, history, len(needed), first is None)
    return View(list(rows), features, offered)


def _history(standing: Standing) -> Floats:
    """For every topic of the course."""
    learner, day, mastery = standing.learner, standing.day or 0, standing.mastery
    ability, position, rows = learner.form.ability, learner.form.overall.position, []
    for name in standing.course.topics:
        record, run = learner.record(name), learner.form.on(name)
        memory, last = record.memory or _NO_MEMORY, record.trace.day
        rows += [
            record.is_settled,
            record.confirmed,
            record.started,
            record.reopened,
            bool(record.explained),
            mastery[name],
            ability + run.level,
            retrievability(memory.stability, max(day - memory.day, 0) + _A_WEEK) if record.memory else 1,
            memory.stability,
            memory.difficulty,
            (record.answered_unaided + 1) / (record.answered + 2),
            run.recent,
            run.lately,
            min(max(run.streak, -4), 10),
            run.tries,
            position - run.position if run.tries else 0,
            max(day - last, 0) if last else 0,
            record.confirmed and day >= memory.due,
            record.failed_checks,
            record.times_set_aside,
        ]
    history = np.array(rows, float).reshape(-1, len(HISTORY))
    history[:, _AS_LOGS] = np.log1p(history[:, _AS_LOGS])
    chance = history[:, _AT["mastery"]]
    history[:, _AT["mastery"]] = np.minimum(np.log((chance + 1e-3) / (1 + 1e-9 - chance)), _MOST_LOG_ODDS)
    return history


def _links(standing: Standing, history: Floats, is_open: Floats) -> Floats:
    """How firm each topic's weakest prerequisite is, and how much rests on it now and later."""
    outline = outline_of(standing.course)
    earlier, later = outline.links
    links = np.empty((len(history), len(LINKS)))
    links[:, :3] = _MOST_LOG_ODDS, 3, 1
    np.minimum.at(links[:, :3], later, history[:, _SIGNS][earlier])
    links[:, 3] = np.bincount(earlier, is_open[later], len(history)) > 0
    links[:, 4] = np.bincount(earlier, (is_open * history[:, _AT["set_aside"]])[later], len(history))
    links[:, 5] = outline.leads_to
    return links


def _whole(standing: Standing, history: Floats, to_goal: int, is_nothing_left: bool) -> list[float]:
    """Shares and means, so that they mean the same on a course of any size."""
    learner, done = standing.learner, history[history[:, _AT["settled"]] > 0]
    seen = done[:, [_AT["skill"], _AT["recall"], _AT["difficulty"]]] if len(done) else np.array([[0, 1, 0]])
    return [
        len(done) / len(history),
        is_nothing_left,
        0 if is_nothing_left else learner.detours,
        learner.form.ability,
        learner.form.overall.lately,
        np.log1p(learner.form.overall.tries / max(len(learner.form.topics), 1)),
        to_goal > 0,
        to_goal / len(history),
        {"sequential": 1, "global": -1}.get(route_of(learner, standing.style) or "", 0),
        *seen.sum(axis=0) / len(seen),
        *seen.min(axis=0)[:2],
    ]
