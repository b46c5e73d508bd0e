"""Plays the same simulated students under each planner, and compares what they truly know."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.stats import t

from tutor_core.learner.participation import Treatment
from tutor_core.mastery.factors import Floats
from tutor_core.planning import PlainPlanner, Planner
from tutor_core.planning.learned import LearnedPlanner
from tutor_core.planning.network import Network
from tutor_core.planning.plan import EXPLORATION
from tutor_core.planning.report import ALL, LEARNED, PLAIN_ROW, Comparison, Estimate, Result, Row
from tutor_core.simulation.baselines import Settings
from tutor_core.simulation.effort import EQUAL_EFFORT, Effort
from tutor_core.simulation.students import FAMILIES
from tutor_core.simulation.syllabus import Syllabus
from tutor_core.simulation.taste import Taste
from tutor_core.simulation.term import USUAL_LESSONS, Lessons, Policy, Term, as_in_chat
from tutor_core.simulation.tuning import Tuner

_PLAIN = PlainPlanner(EXPLORATION)
_BROWSES, _STYLE_GAIN = 0.5, 1.5


class Played(NamedTuple):
    row: Row
    """Without its results."""
    outcomes: Floats
    """Families × students × (steps, whether mastered, and the curve of knowledge)."""


class Trial:
    """Its students are none that anything was trained or tuned on. Both of the tutor's planners explore, as in chat."""

    def __init__(
        self, syllabus: Syllabus, students: int, seed: int, trained_on: Sequence[str], tell: Callable[[str], None]
    ) -> None:
        self._syllabus, self._students, self._seed, self._tell = syllabus, students, seed, tell
        self._trained_on, self._played = tuple(trained_on), list[Played]()

    def play_baselines(self) -> None:
        tuner = Tuner(self._syllabus, self._trained_on, max(self._students // 4, 2), self._tell)
        for name, kind, baseline, settings in tuner.baselines():
            row = Row(name=name, kind=kind, settings=_in_words(settings), results={})
            self._played.append(self._play(row, partial(baseline, settings), settings.lessons))
        self._played.append(self._in_chat(PLAIN_ROW))

    def comparison(self, network: Network | None, has_variants: bool = False) -> Comparison:
        learned = [self._in_chat(LEARNED, planner=LearnedPlanner(network, EXPLORATION))] if network else []
        return Comparison(
            course=self._syllabus.classroom.course.id,
            topics=len(self._syllabus.assessed),
            students=self._students,
            seed=self._seed,
            trained_on=self._trained_on,
            policy=network and network.name,
            planners=rows_of([*self._played, *learned]),
            variants=dict(self._variants()) if has_variants else {},
        )

    def _variants(self) -> Iterator[tuple[str, tuple[Row, ...]]]:
        """All under the plain planner."""
        bayes = self._in_chat("Bayes alone", Lessons(Treatment(evidence="bayes")))
        fuzzy = self._in_chat("Fuzzy alone", Lessons(Treatment(evidence="fuzzy")))
        both = self._played[-1]._replace(row=Row(name="Bayes and fuzzy", results={}))
        yield "Evidence", rows_of([bayes, fuzzy, both])
        for whom, gain in (("helps", _STYLE_GAIN), ("does not help", 1)):
            lessons = (
                Lessons(Treatment(uses_style=is_on), taste=Taste(browses=_BROWSES, gain=gain))
                for is_on in (False, True)
            )
            yield (
                f"Style, for students whom it {whom}",
                rows_of(list(map(self._in_chat, ("Style off", "Style on"), lessons))),
            )

    def _in_chat(self, name: str, lessons: Lessons = USUAL_LESSONS, planner: Planner = _PLAIN) -> Played:
        row = Row(name=name, kind="adaptive" if planner is _PLAIN else "learned", results={})
        return self._play(row, lambda: as_in_chat(planner), lessons)

    def _play(self, row: Row, policy: Callable[[], Policy], lessons: Lessons) -> Played:
        self._tell(f"Playing: {row.name}")
        seeds = seeds_to_test(self._seed, self._students)
        terms = ((Term(self._syllabus, family, seed, lessons) for seed in seeds) for family in FAMILIES)
        return Played(row, outcomes_of((term.play(policy(), EQUAL_EFFORT) for term in family) for family in terms))


def seeds_to_test(seed: int, students: int) -> list[str]:
    return [f"test {seed} {number}" for number in range(students)]


def outcomes_of(families: Iterable[Iterable[Effort]]) -> Floats:
    def outcome(effort: Effort) -> list[float]:
        return [effort.steps_to_mastery, effort.steps_to_mastery < effort.most_steps, *effort.curve[: EQUAL_EFFORT + 1]]

    return np.array([list(map(outcome, family)) for family in families])


def rows_of(played: Sequence[Played]) -> tuple[Row, ...]:
    """Each is set against the last. One seed's students, one in each family, count as one in the interval for all."""

    def by_family(outcomes: Floats) -> dict[str, Floats]:
        return dict(zip(FAMILIES, outcomes, strict=True)) | {ALL: outcomes.mean(axis=0)}

    last = by_family(played[-1].outcomes)
    return tuple(
        row.but(results={name: _result(own, last[name]) for name, own in by_family(outcomes).items()})
        for row, outcomes in played
    )


def _result(own: Floats, last: Floats) -> Result:
    steps = own[:, 0]
    usual = steps.mean() or 1
    saved = (steps.mean() - last[:, 0].mean()) / usual
    return Result(
        steps=_estimate(steps),
        mastered=round(own[:, 1].mean(), 4),
        knowledge=_estimate(own[:, -1]),
        # The delta method for a ratio of paired means.
        saved=_estimate(saved + ((1 - saved) * steps - last[:, 0]) / usual),
        curve=tuple(own[:, 2:].mean(axis=0).round(4).tolist()),
    )


def _estimate(values: Floats) -> Estimate:
    mean, reach = values.mean(), t.ppf(0.975, len(values) - 1) * values.std(ddof=1) / len(values) ** 0.5
    return Estimate(mean=round(mean, 4), low=round(mean - reach, 4), high=round(mean + reach, 4))


def _in_words(settings: Settings) -> str:
    return ", ".join(f"{name}={value}" for name, value in asdict(settings).items() if value != ())
