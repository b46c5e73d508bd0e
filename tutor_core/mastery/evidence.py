"""What one topic's own history says about it, apart from the rest of the network.

The network relates what a student knew *before* being taught. A topic's history (lessons, answers, checks) is a
two-state Markov chain that starts there, and is summed up exactly by the three numbers of a `Trace`.
"""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from tutor_core.values import Value

LEARNED_AT = 0.8


class Evidence(Value):
    """A chance to learn the topic, and then an observation that is `ratio` times as likely if it is learned."""

    topic: str
    learn: float = 0.0
    ratio: float = 1.0


class Trace(Value):
    """The history's likelihood, up to a common factor, along each of the three ways that it could have gone."""

    knew: float = 1.0
    has_learned: float = 0.0
    has_not: float = 1.0

    def after(self, evidence: Evidence) -> "Trace":
        knew = self.knew * evidence.ratio
        has_learned = (self.has_learned + self.has_not * evidence.learn) * evidence.ratio
        has_not = self.has_not * (1 - evidence.learn)
        total = knew + has_learned + has_not
        # The floors keep any run of answers from making the student model certain, and so deaf.
        return Trace(knew=max(knew / total, 1e-9), has_learned=has_learned / total, has_not=max(has_not / total, 1e-3))

    @property
    def prior_ratio(self) -> float:
        """The history as evidence on the topic's node."""
        return self.knew / (self.has_learned + self.has_not)

    def mastery(self, knew_before: float) -> float:
        return knew_before + (1 - knew_before) * self.has_learned / (self.has_learned + self.has_not)


@dataclass(frozen=True)
class TracingParameters:
    slip: float = 0.1
    least_guess: float = 0.1
    easy_guess: float = 0.55
    """Lead questions, and those below the basic depth, are meant to be within reach without knowing the topic."""
    learn_from_practice: float = 0.1
    learn_from_explanation: float = 0.3


TRACING = TracingParameters()
# A student who knows the topic may still word an explanation so that the marker misses it.
EXPLANATION_TRACING = TracingParameters(slip=0.35)


def answer_evidence(
    topics: Sequence[str],
    credit: float,
    guess: float,
    mastery: Mapping[str, float],
    newly_taught: Collection[str] = (),
    parameters: TracingParameters = TRACING,
) -> tuple[Evidence, ...]:
    """Evidence on each topic that a question needs, its own first. It takes all, so the weakest is blamed most.

    A chance to learn comes only with a right answer, so that no wrong answer and no mere reading raises mastery.
    An answer that earns a share of the marks counts as that share of a right answer, and the rest of a wrong one.
    """
    guess = min(max(guess, parameters.least_guess), 0.8)
    found = []
    for topic in topics:
        is_own = topic == topics[0]
        others_known = math.prod(mastery[other] for other in topics if other != topic)
        if is_own:
            # Its author placed the question here, so a topic that merely has not been taught yet does not void it.
            others_known = max(others_known, 0.5)
        right_if_learned = others_known * (1 - parameters.slip) + (1 - others_known) * guess
        learn = parameters.learn_from_explanation if topic in newly_taught else parameters.learn_from_practice
        ratio = (right_if_learned / guess) ** credit * ((1 - right_if_learned) / (1 - guess)) ** (1 - credit)
        found.append(Evidence(topic=topic, learn=learn * (is_own and credit == 1), ratio=ratio))
    return tuple(found)
