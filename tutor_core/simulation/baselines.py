"""The policies that a learned planner has to beat. Each keeps to the locks, and takes the way to a goal first."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal

import numpy as np

from tutor_core.learner.standing import Standing
from tutor_core.mastery.factors import Floats, Indices
from tutor_core.planning import Option
from tutor_core.planning.outline import outline_of
from tutor_core.planning.plain import on_the_way
from tutor_core.simulation.syllabus import Syllabus
from tutor_core.simulation.term import Lessons, Policy, Term
from tutor_core.vocabulary import MODES, Mode

_MOST_AT_A_GATE = 4
_MOST_REMEMBERED = 200_000


@dataclass(frozen=True)
class Settings:
    """Each baseline uses some of these, and is tuned on them."""

    drill_to: float | None = 0.8
    """None is the MDP."""
    retells: bool = False
    opening: Mode = "teach"
    revisit: Mode = "review"
    revisits: float = 0.0
    """How many finished topics come back for each new one."""
    gate: float = 0.0
    """The mastery below which a finished topic is worked on. In filtering, the share of them that rest."""
    measure: Literal["mastery", "rating"] = "mastery"
    neighbours: int = 200
    priorities: tuple[float, ...] = ()
    """For each topic; the lowest goes first. Without them, the course's order."""

    @property
    def lessons(self) -> Lessons:
        return Lessons(drill_to=self.drill_to, retells=self.retells)


Baseline = Callable[[Settings], Policy]
"""Called for each student, as some keep their place."""


def unlocked_topics(standing: Standing) -> list[str]:
    topics, needed = standing.course.topics.values(), on_the_way(standing)
    found = [t.id for t in topics if not standing.is_settled(t.id) and standing.status(t) != "locked"]
    return [name for name in found if name in needed] or found


def finished_topics(standing: Standing) -> list[str]:
    outline = outline_of(standing.course)
    return [
        name
        for name, counts in zip(outline.ids, outline.is_assessed, strict=True)
        if counts and standing.is_settled(name)
    ]


def at_random(settings: Settings) -> Policy:
    def policy(standing: Standing, rng: Random) -> Option:
        new, finished = unlocked_topics(standing), finished_topics(standing)
        if new and (not finished or rng.random() < 1 / (1 + settings.revisits)):
            return Option(rng.choice(new), settings.opening)
        return Option(rng.choice(finished), settings.revisit)

    return policy


class FixedOrder:
    """Stays on a topic until it is mastered. Finished ones come round in turn, each until it passes the gate."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self._owed, self._choices, self._stays = settings, 0.0, 0, 0
        self._last_on: dict[str, int] = {}
        self._latest: Option | None = None

    def __call__(self, standing: Standing, rng: Random) -> Option:
        self._choices += 1
        self._latest = self._next(standing)
        self._last_on[self._latest.topic] = self._choices
        return self._latest

    def _next(self, standing: Standing) -> Option:
        settings, latest, new, finished = (
            self._settings,
            self._latest,
            unlocked_topics(standing),
            finished_topics(standing),
        )
        if latest and latest.topic in new:
            return Option(latest.topic)
        self._stays += 1
        if (
            latest
            and latest.topic in finished
            and self._stays <= _MOST_AT_A_GATE
            and standing.mastery[latest.topic] < settings.gate
        ):
            return Option(latest.topic, "practise")
        self._stays = 0
        if finished and (self._owed >= 1 or not new):
            self._owed -= 1
            return Option(min(finished, key=lambda name: self._last_on.get(name, 0)), settings.revisit)
        self._owed = min(max(self._owed, 0), 1) + settings.revisits
        place = outline_of(standing.course).place
        first = min(new, key=lambda name: settings.priorities[place[name]]) if settings.priorities else new[0]
        return Option(first, settings.opening)


def weakest_first(settings: Settings) -> Policy:
    """By the tutor's mastery, or by its rating of the topic's latest answers, which does not saturate."""

    def policy(standing: Standing, rng: Random) -> Option:
        mastery, form = standing.mastery, standing.learner.form
        new, finished = unlocked_topics(standing), finished_topics(standing)
        slipping = [name for name in finished if mastery[name] < settings.gate]
        if new and (not slipping or standing.learner.detours >= len(finished)):
            return Option(min(new, key=mastery.__getitem__), settings.opening)
        measure = mastery.__getitem__ if settings.measure == "mastery" else lambda name: form.on(name).level
        return Option(min(slipping or finished, key=measure), settings.revisit)

    return policy


class Neighbours:
    """Collaborative filtering: the step that taught most, for its effort, to the most similar earlier students."""

    def __init__(self, syllabus: Syllabus, students: Sequence[tuple[str, str]], settings: Settings) -> None:
        states, steps = list[Floats](), list[tuple[int, float, int]]()
        for family, seed in students:
            term = Term(syllabus, family, seed, settings.lessons)
            explore = [at_random(Settings(opening=a, revisit=b, revisits=0.5)) for a in MODES[:2] for b in MODES[1:]]
            while not term.effort.is_over() and len(states) * len(syllabus.units) < _MOST_REMEMBERED:
                states.append(self._profile(term.standing))
                option = term.rng.choice(explore)(term.standing, term.rng)
                column = self._column(term.standing, option)
                known, effort = sum(term.effort.known.values()), term.effort.steps
                term.follow(option)
                steps.append((column, sum(term.effort.known.values()) - known, term.effort.steps - effort))
        self._states = np.array(states, np.float32).reshape(len(states), 2 * len(syllabus.units))
        self._sizes = (self._states**2).sum(axis=1) / 2
        columns, self._gains, self._efforts = np.array(steps).reshape(-1, 3).T
        self._columns, self._width = columns.astype(int), 2 * len(MODES) * len(syllabus.units)
        self._usual = self._rates(np.arange(len(states)), np.zeros(self._width))

    def __call__(self, settings: Settings) -> Policy:
        def policy(standing: Standing, rng: Random) -> Option:
            likeness = self._states @ self._profile(standing).astype(np.float32) - self._sizes
            nearest = np.argpartition(-likeness, min(settings.neighbours, len(likeness) - 1))[: settings.neighbours]
            rates, new = self._rates(nearest, self._usual), unlocked_topics(standing)
            options = [Option(name, mode) for name in new for mode in MODES[:2]]
            if not new or standing.learner.detours < settings.revisits:
                # Not the topics of the last few steps, whose gain has been had.
                finished = sorted(finished_topics(standing), key=lambda name: standing.learner.form.on(name).position)
                rested = finished[: max(round(len(finished) * (1 - settings.gate)), 1)]
                options += [Option(name, mode) for name in rested for mode in MODES[1:]]
            return max(options, key=lambda option: rates[self._column(standing, option)])

        return policy

    def _rates(self, rows: Indices, prior: Floats) -> Floats:
        """Knowledge gained for each step, shrunk toward `prior` by about one sitting's worth."""
        gain, effort = (
            np.bincount(self._columns[rows], each[rows], self._width) for each in (self._gains, self._efforts)
        )
        return (gain + 10 * prior) / (effort + 10)

    @staticmethod
    def _profile(standing: Standing) -> Floats:
        form = standing.learner.form
        return np.array(
            [(standing.mastery[name], (form.ability + form.on(name).level) / 2) for name in standing.mastery]
        ).ravel()

    @staticmethod
    def _column(standing: Standing, option: Option) -> int:
        row = 2 * outline_of(standing.course).place[option.topic] + standing.is_settled(option.topic)
        return row * len(MODES) + MODES.index(option.mode)
