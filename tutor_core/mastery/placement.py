"""A student's placement answers, and how much one more would tell."""

import math
from typing import Literal, NamedTuple

from pydantic import Field

from tutor_core.values import Value

# Someone who knows a topic slips far more often than they say that they don't know.
DONT_KNOW_RATIO = 0.25
# By Ville's inequality, a guesser's answers ever get this far ahead of luck with at most the inverse chance.
_ODDS_AGAINST_LUCK = 100
_MOST_LUCK = 0.99


class PlacementAnswer(NamedTuple):
    topic: str
    question: str
    right: bool


class Placement(Value):
    stage: Literal["running", "paused", "finished"] | None = None
    answers: tuple[PlacementAnswer, ...] = ()
    """Of this sitting. The other fields span every sitting, so that a retake is no fresh roll of the dice."""
    luck: dict[str, float] = Field(default_factory=dict)
    """For each topic, the chance of having guessed all its right answers."""
    lead: float = 0.0
    """The log of how much better the model has foretold the answers than blind guessing would have."""

    @property
    def is_beyond_luck(self) -> bool:
        return self.lead >= math.log(_ODDS_AGAINST_LUCK)

    @property
    def misses_in_a_row(self) -> int:
        return next((count for count, each in enumerate(reversed(self.answers)) if each.right), len(self.answers))

    def on(self, topic: str) -> list[PlacementAnswer]:
        return [answer for answer in self.answers if answer.topic == topic]

    def after(self, answer: PlacementAnswer, luck: float, expected: float | None) -> "Placement":
        """`expected` is the chance that the model gave a right answer. Without it, the answer shows nothing."""
        noted, luck = self.but(answers=(*self.answers, answer)), min(luck, _MOST_LUCK)
        if expected is None:
            return noted
        if not answer.right:
            return noted.but(lead=self.lead + math.log((1 - expected) / (1 - luck)))
        lucks = self.luck | {answer.topic: self.luck.get(answer.topic, 1.0) * luck}
        return noted.but(lead=self.lead + math.log(expected / luck), luck=lucks)


class Probe(NamedTuple):
    """A question's chances of a right answer, from someone who knows its topic and from someone who does not."""

    if_known: float
    if_not: float

    def expected(self, belief: float) -> float:
        return belief * self.if_known + (1 - belief) * self.if_not

    def information(self, belief: float) -> float:
        """The mutual information of the answer and the whole network, in bits.

        The answer depends on the other nodes only through its own, so that node's marginal is all that it takes.
        """
        noise = belief * _entropy(self.if_known) + (1 - belief) * _entropy(self.if_not)
        return _entropy(self.expected(belief)) - noise


def _entropy(chance: float) -> float:
    return -chance * math.log2(chance) - (1 - chance) * math.log2(1 - chance)
