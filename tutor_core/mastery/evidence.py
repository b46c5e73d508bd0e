"""What one topic's own history says about it, apart from the rest of the network.

The network relates what a student knew *before* being taught. A topic's history (lessons, answers, checks) is a
two-state Markov chain that starts there, and is summed up exactly by the four likelihoods of a `Trace`.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tutor_core.mastery.factors import Numbers
from tutor_core.values import Value

LEARNED_AT = 0.8
MOST_GUESS = 0.8
# Its author placed a question in its topic, so another topic that merely has not been taught yet does not void it.
LEAST_OTHERS_KNOWN = 0.5
# These keep any run of answers from making the student model certain, and so deaf.
LEAST_KNEW, LEAST_HAS_NOT = 1e-9, 1e-3
# A miss that ends so long a run of right answers leaves at least this share of the mastery.
STEADY_STREAK, KEPT_AFTER_A_SLIP = 4, 0.7


class Evidence(Value):
    """A chance to learn the topic, and then an observation that is `ratio` times as likely if it is learned."""

    topic: str
    learn: float = 0.0
    ratio: float = 1.0
    day: int | None = None
    half_life: float | None = None
    """In days, from this evidence until the next."""
    head_start: float = 1.0
    """If this is the topic's first evidence: what the odds of having known it are multiplied by, for this student."""


class Trace(Value):
    """The history's likelihood, up to a common factor, along each of the four ways that it could have gone."""

    knew: float = 1.0
    forgot: float = 0.0
    has_learned: float = 0.0
    has_not: float = 1.0
    day: int | None = None
    half_life: float | None = None
    head_start: float = 1.0

    @property
    def is_blank(self) -> bool:
        return self.knew == self.has_not == 1

    def kept(self, day: int | None) -> float:
        """The chance that what was known at the last evidence is still known on that day."""
        if day is None or self.day is None or self.half_life is None or day <= self.day:
            return 1.0
        return math.pow(0.5, (day - self.day) / self.half_life)

    def after(self, evidence: Evidence) -> "Trace":
        kept = self.kept(evidence.day)
        forgot, has_not = self.forgot + self.knew * (1 - kept), self.has_not + self.has_learned * (1 - kept)
        knew = (self.knew * kept + forgot * evidence.learn) * evidence.ratio
        has_learned = (self.has_learned * kept + has_not * evidence.learn) * evidence.ratio
        forgot, has_not = forgot * (1 - evidence.learn), has_not * (1 - evidence.learn)
        total = knew + forgot + has_learned + has_not
        return Trace(
            knew=max(knew / total, LEAST_KNEW),
            forgot=forgot / total,
            has_learned=has_learned / total,
            has_not=max(has_not / total, LEAST_HAS_NOT),
            day=self.day if evidence.day is None else max(evidence.day, self.day or evidence.day),
            half_life=evidence.half_life or self.half_life,
            head_start=evidence.head_start if self.is_blank else self.head_start,
        )

    @property
    def prior_ratio(self) -> float:
        """The history as evidence on the topic's node."""
        return (self.knew + self.forgot) / (self.has_learned + self.has_not)

    def present_ratio(self, prior: float, day: int | None) -> float:
        """The history as evidence that the topic is known on that day, whether from before or from its lessons."""
        if self.is_blank:
            return 1.0
        knows = prior * self.knew + (1 - prior) * self.has_learned
        knows *= self.kept(day) / (knows + prior * self.forgot + (1 - prior) * self.has_not)
        return max(knows / (1 - knows) * (1 - prior) / prior, LEAST_KNEW)

    def mastery(self, knew_before: float, day: int | None = None) -> float:
        knew_before *= self.head_start / (knew_before * self.head_start + (1 - knew_before))
        still_knows = knew_before * (self.knew / (self.knew + self.forgot))
        has_learned = (1 - knew_before) * self.has_learned / (self.has_learned + self.has_not)
        return (still_knows + has_learned) * self.kept(day)


@dataclass(frozen=True)
class TracingParameters:
    slip: float = 0.1
    explanation_slip: float = 0.35
    """A student who knows the topic may still word an explanation so that the marker misses it."""
    least_guess: float = 0.1
    easy_guess: float = 0.55
    """Lead questions, and those below the basic depth, are meant to be within reach without knowing the topic."""
    learn_from_practice: float = 0.1
    learn_from_explanation: float = 0.3


TRACING = TracingParameters()


def answer_evidence(
    topics: Sequence[str],
    credit: float,
    guess: float,
    mastery: Mapping[str, float],
    slip: float = TRACING.slip,
    learn: float = TRACING.learn_from_practice,
) -> tuple[Evidence, ...]:
    """Evidence on each topic that a question needs, its own first. It takes all, so the weakest is blamed most.

    A chance to learn comes only with a right answer, so that no wrong answer and no mere reading raises mastery.
    An answer that earns a share of the marks counts as that share of a right answer, and the rest of a wrong one.
    """
    found = []
    for topic in topics:
        ratio = answer_ratio(credit, guess, slip, others_known(topics, topic, mastery))
        found.append(Evidence(topic=topic, learn=learn * (topic == topics[0] and credit == 1), ratio=ratio))
    return tuple(found)


def others_known(topics: Sequence[str], topic: str, mastery: Mapping[str, float]) -> float:
    known = math.prod(mastery[other] for other in topics if other != topic)
    return max(known, LEAST_OTHERS_KNOWN) if topic == topics[0] else known


def answer_ratio(credit: Numbers, guess: Numbers, slip: Numbers, others: Numbers) -> Numbers:
    right_if_learned = others * (1 - slip) + (1 - others) * guess
    return (right_if_learned / guess) ** credit * ((1 - right_if_learned) / (1 - guess)) ** (1 - credit)


def gentlest_slip(mastery: Numbers) -> Numbers:
    """The ratio that takes mastery down to its share `KEPT_AFTER_A_SLIP`."""
    return KEPT_AFTER_A_SLIP * (1 - mastery) / (1 - KEPT_AFTER_A_SLIP * mastery)
