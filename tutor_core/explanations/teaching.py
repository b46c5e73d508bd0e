"""The MDP that teaches. Unlike the paper's, its transitions depend on what is taught.

The state also holds whether the last check was passed, and which explanations are still unseen: without those, a
student would be sent down after a right answer, or shown one explanation for ever.
"""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from tutor_core.explanations.paper import CONCEPT_REWARD, DISCOUNT, GRADES, STEP_REWARD, Grade
from tutor_core.explanations.solver import Outcome, Solution, value_iteration
from tutor_core.vocabulary import DEPTHS, Depth


class Situation(NamedTuple):
    depth: Depth
    grade: Grade
    passed: bool
    unseen: frozenset[Depth]


class Step(NamedTuple):
    """Up, down or right to a visit at `depth`; or a jump past the teaching, to the check that ends the concept."""

    direction: Literal["up", "down", "right", "jump"]
    depth: Depth


ByGrade = tuple[float, float, float]
ByDistance = tuple[float, float, float, float]


@dataclass(frozen=True)
class TeachingTables:
    """The chance of passing a visit's check is the logistic function of the terms that apply to it."""

    by_grade: ByGrade = (1.4, 0.3, -0.7)
    by_depth: ByDistance = (0.0, 0.5, 0.8, 1.0)
    after_a_miss: float = -2.6
    per_depth_above_a_miss: float = -2.0
    new_explanation: ByDistance = (1.5, 2.8, 2.2, 1.7)
    """After a miss, by which of the unseen explanations below it this is: the gap is likeliest in the nearest."""
    worked_example: float = 1.2
    """After a miss, at a depth whose explanation has been seen."""
    per_depth_skipped: ByGrade = (0.0, -0.3, -1.2)
    """On the way up, for each depth passed over."""
    passed_at_top: tuple[ByGrade, ByGrade, ByGrade] = ((1.0, 0.0, 0.0), (0.8, 0.2, 0.0), (0.2, 0.7, 0.1))
    passed_below: tuple[ByGrade, ByGrade, ByGrade] = ((1.0, 0.0, 0.0), (0.05, 0.95, 0.0), (0.0, 0.15, 0.85))
    missed: tuple[ByGrade, ByGrade, ByGrade] = ((0.2, 0.7, 0.1), (0.0, 0.3, 0.7), (0.0, 0.0, 1.0))
    """These three give the next grade (H, M, L) for each grade before."""
    topic_check: ByGrade = (0.85, 0.25, 0.03)
    """The chance of passing it; halved straight after a miss."""
    failed_topic_check: float = -1.5
    missed_check: float = -0.5
    """These two are rewards: being asked what one cannot do is discouraging."""


DEFAULT_TABLES = TeachingTables()
# Every set of depths that a topic may be taught at.
DEPTH_SETS = [
    frozenset(DEPTHS[:1] + some) for size in range(len(DEPTHS)) for some in itertools.combinations(DEPTHS[1:], size)
]


@lru_cache(maxsize=256)
def teaching_policy(depths: frozenset[Depth], tables: TeachingTables = DEFAULT_TABLES) -> Solution[Situation, Step]:
    """The solved MDP for a topic that can be taught at `depths`, which include the basic one."""
    ordered = [depth for depth in DEPTHS if depth in depths]
    subsets = [frozenset(some) for size in range(len(ordered) + 1) for some in itertools.combinations(ordered, size)]
    situations = itertools.starmap(Situation, itertools.product(ordered, GRADES, (True, False), subsets))
    process = {now: {step: _outcomes(now, step, tables) for step in _steps(now, ordered)} for now in situations}
    return value_iteration(process, DISCOUNT)


def best_step(now: Situation, depths: frozenset[Depth], tables: TeachingTables) -> Step:
    """A log shows only the steps that were taken, so a fit can make an untried one look best by mere comparison.

    So fitted tables choose how far to go, and whether a miss is met by going down or by staying. When to offer the
    check, and that a pass leads up and a miss does not, are as by default.
    """
    usual, values = teaching_policy(depths, DEFAULT_TABLES).best(now), teaching_policy(depths, tables).values[now]
    allowed = ("down", "right") if not now.passed and usual.direction in ("down", "right") else (usual.direction,)
    return max((step for step in values if step.direction in allowed), key=values.__getitem__)


def _steps(now: Situation, depths: list[Depth]) -> Iterator[Step]:
    if now.depth == "basic":
        yield Step("jump", "basic")
    # A concept is introduced before any part of it is.
    for depth in DEPTHS[:1] if "basic" in now.unseen else depths:
        distance = DEPTHS.index(depth) - DEPTHS.index(now.depth)
        yield Step("down" if distance > 0 else "up" if distance < 0 else "right", depth)


def _outcomes(now: Situation, step: Step, tables: TeachingTables) -> list[Outcome[Situation]]:
    row = GRADES.index(now.grade)
    if step.direction == "jump":
        passing = tables.topic_check[row] * (1.0 if now.passed else 0.5)
        # The concept's reward is paid once, as the episode ends.
        return [
            Outcome(passing, CONCEPT_REWARD["H"], None),
            Outcome(1 - passing, tables.failed_topic_check, Situation("basic", "L", False, now.unseen)),
        ]
    passing = 1 / (1 + math.exp(-log_odds_of_passing(now, step.depth, tables)))
    if_passed = tables.passed_at_top if step.depth == "basic" else tables.passed_below
    unseen = now.unseen - {step.depth}
    results = ((True, passing, if_passed, 0.0), (False, 1 - passing, tables.missed, tables.missed_check))
    return [
        Outcome(chance * share, STEP_REWARD[grade] + reward, Situation(step.depth, grade, passed, unseen))
        for passed, chance, table, reward in results
        for grade, share in zip(GRADES, table[row], strict=True)
    ]


def log_odds_of_passing(now: Situation, depth: Depth, tables: TeachingTables) -> float:
    row, distance = GRADES.index(now.grade), DEPTHS.index(depth) - DEPTHS.index(now.depth)
    log_odds = tables.by_grade[row] + tables.by_depth[DEPTHS.index(depth)]
    if not now.passed:
        log_odds += tables.after_a_miss + tables.per_depth_above_a_miss * max(-distance, 0)
        nearness = len(now.unseen.intersection(DEPTHS[DEPTHS.index(now.depth) + 1 : DEPTHS.index(depth) + 1]))
        log_odds += tables.new_explanation[nearness] if depth in now.unseen else tables.worked_example
    if distance < 0:
        log_odds += tables.per_depth_skipped[row] * (-distance - 1)
    return log_odds
