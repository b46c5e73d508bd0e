"""Gives each baseline its best settings, on the students that a DQN is trained on."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple

import numpy as np

from tutor_core.mastery.factors import Floats
from tutor_core.simulation.baselines import Baseline, FixedOrder, Neighbours, Settings, at_random, weakest_first
from tutor_core.simulation.syllabus import Syllabus
from tutor_core.simulation.term import Term

Grid = Mapping[str, Sequence[Any]]

_LESSONS: Grid = {"drill_to": (0.5, 0.95, None), "retells": (True,), "opening": ("teach", "practise")}
_RETURNS: Grid = {"revisit": ("practise", "review"), "revisits": (0, 0.5, 1)}
_GATES: Grid = {"gate": (0, 0.8, 0.95)}
# The usual constriction coefficients.
_INERTIA, _PULL = 0.73, 1.5
_PARTICLES, _ROUNDS = 8, 6


class Tuned(NamedTuple):
    name: str
    kind: Literal["non-adaptive", "adaptive"]
    baseline: Baseline
    settings: Settings


class Tuner:
    def __init__(self, syllabus: Syllabus, families: Sequence[str], count: int, tell: Callable[[str], None]) -> None:
        self._syllabus, self._families, self._tell = syllabus, families, tell
        self._students = self._first(count)
        self._known: dict[tuple[Baseline, Settings, tuple[str, str]], int] = {}

    def baselines(self) -> Iterator[Tuned]:
        """Each starts from what suited the fixed order. One whose order ignores the answers is non-adaptive."""
        fixed = self._tuned("Fixed order with mastery gating", FixedOrder, Settings(), _LESSONS, _RETURNS, _GATES)
        start = fixed.settings
        yield self._tuned("Random", at_random, start, _RETURNS)._replace(kind="non-adaptive")
        yield fixed._replace(kind="non-adaptive")
        yield Tuned("Particle swarm", "non-adaptive", FixedOrder, self._swarm(start))
        weakest: Grid = {"revisit": _RETURNS["revisit"], "measure": ("rating",)}
        yield self._tuned("Weakest skill first", weakest_first, start, weakest, _GATES)
        self._tell("Collecting earlier students' paths")
        neighbours = Neighbours(self._syllabus, self._first(len(self._students)), start)
        filtering: Grid = {"neighbours": (30, 1000), "revisits": (0, 1), "gate": (0, 0.5, 0.8)}
        yield self._tuned("Collaborative filtering", neighbours, replace(start, gate=0.5), filtering)

    def _first(self, count: int) -> list[tuple[str, str]]:
        return [(family, f"training {number}") for number in range(count) for family in self._families]

    def _tuned(self, name: str, baseline: Baseline, settings: Settings, *grids: Grid) -> Tuned:
        """One setting at a time."""
        self._tell(f"Tuning: {name}")
        for field, values in (each for grid in grids for each in grid.items()):
            for value in values:
                settings = self._better(baseline, settings, replace(settings, **{field: value}))
        return Tuned(name, "adaptive", baseline, settings)

    def _better(self, baseline: Baseline, old: Settings, new: Settings) -> Settings:
        """A change has to gain more than its standard error. One that is losing half-way is dropped there."""
        for students in (self._students[: len(self._students) // 2], self._students):
            gain = self._steps(baseline, old, students) - self._steps(baseline, new, students)
            if gain.mean() < -(error := gain.std() / len(gain) ** 0.5):
                return old
        return new if gain.mean() > error else old

    def _steps(self, baseline: Baseline, settings: Settings, students: Sequence[tuple[str, str]]) -> Floats:
        for student in students:
            if (baseline, settings, student) not in self._known:
                effort = Term(self._syllabus, *student, settings.lessons).play(baseline(settings))
                self._known[baseline, settings, student] = effort.steps_to_mastery
        return np.array([self._known[baseline, settings, student] for student in students], float)

    def _swarm(self, start: Settings) -> Settings:
        """Searches for one order of topics, and one rate of returns. The tuned fixed order is a particle."""
        self._tell("Tuning: Particle swarm")
        rng, students = np.random.default_rng(0), self._students[: max(len(self._students) // 3, 1)]

        def settings_at(place: Floats) -> Settings:
            return replace(
                start, priorities=tuple(place[:-1].round(3).tolist()), revisits=max(round(float(place[-1]), 1), 0)
            )

        places = rng.random((_PARTICLES, len(self._syllabus.units) + 1))
        places[0, :-1], places[:, -1] = np.linspace(0, 1, len(self._syllabus.units)), start.revisits
        speeds, own_best, least = rng.normal(0, 0.1, places.shape), places.copy(), np.full(_PARTICLES, np.inf)
        for _ in range(_ROUNDS):
            steps = np.array([self._steps(FixedOrder, settings_at(place), students).mean() for place in places])
            own_best[steps < least], least = places[steps < least], np.minimum(steps, least)
            own, shared = _PULL * rng.random((2, *places.shape))
            speeds = _INERTIA * speeds + own * (own_best - places) + shared * (own_best[least.argmin()] - places)
            places = places + speeds
        found = settings_at(own_best[least.argmin()])
        return min((found, start), key=lambda each: self._steps(FixedOrder, each, self._students).mean())
