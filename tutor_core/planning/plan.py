"""What a planner returns."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from tutor_core.course import Topic
from tutor_core.learner.standing import Standing
from tutor_core.vocabulary import Mode

# The share of choices that are drawn evenly from the best few, so that a log says something of other planners.
EXPLORATION = 0.1
MOST_EXPLORED = 3
# No choice is among more new topics than this, which bounds its cost and its entry in the log.
MOST_OPEN = 6
PRACTICE_SET = 3


class Option(NamedTuple):
    topic: str
    mode: Mode = "teach"


@dataclass(frozen=True)
class Plan:
    """What the student was last told comes next, if that still holds, and else the planner's best."""

    topic: Topic
    mode: Mode = "teach"
    policy: str = "other"
    """The planner's name and version."""
    chances: Mapping[Option, float] = field(default_factory=dict)
    """All that is on offer, best first, each with its chance of being drawn."""
    plans_reviews: bool = False
    """If not, the lesson puts a review that is due before the topic."""

    @property
    def option(self) -> Option:
        return Option(self.topic.id, self.mode)

    def drawn(self, rng: Random) -> Option:
        possible = {option: chance for option, chance in self.chances.items() if chance}
        return rng.choices(list(possible), list(possible.values()))[0] if len(possible) > 1 else self.option


Planner = Callable[[Standing], Plan | None]
"""Returns None once it has nothing to propose."""


def spread(best_first: Sequence[Option], explored: int, exploration: float) -> dict[Option, float]:
    """The first has all but `exploration`, which it shares evenly with the rest of the first `explored`."""
    share = exploration / (explored := min(explored, MOST_EXPLORED, len(best_first)))
    chances = {option: share * (rank < explored) for rank, option in enumerate(best_first)}
    return chances | {best_first[0]: 1 - share * (explored - 1)}


def promised(standing: Standing, policy: str) -> Option | None:
    """What this planner told the student comes next, if they have not yet begun anything."""
    told = standing.learner.planned
    return Option(told.topic, told.mode) if told and told.policy == policy else None
