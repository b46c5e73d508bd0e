"""A question's guess, slip and learning rates."""

from typing import NamedTuple

import numpy as np

from tutor_core.mastery.evidence import MOST_GUESS, TRACING
from tutor_core.mastery.factors import Numbers
from tutor_core.values import Value

# Whatever is fitted, these hold. So guess + slip < 1, a right answer counts for and a wrong one against, and no single
# answer is taken as proof.
LEAST_GUESS, MOST_FITTED_GUESS = 0.03, 0.55
LEAST_SLIP, MOST_SLIP = 0.05, 0.4
MOST_GUESS_AND_SLIP = 0.9
LEAST_LEARNING, MOST_LEARNING = 0.03, 0.6


class Terms(Value):
    """How a question departs from the defaults, in log odds. A course's, a topic's and a question's own add up."""

    ease: float = 0.0
    """Of a right answer, over all students."""
    guess: float = 0.0
    slip: float = 0.0
    practice: float = 0.0
    explanation: float = 0.0
    """These two are of learning the topic from a question, and from a new explanation before it."""

    def __add__(self, other: "Terms") -> "Terms":
        return self.but(**{name: value + getattr(other, name) for name, value in vars(self).items()})


class Kind(NamedTuple):
    """What a question's form says of it before anyone has answered."""

    luck: Numbers = 0.0
    """The chance of a blind guess."""
    is_easy: Numbers = False
    is_explanation: Numbers = False


class Rates(NamedTuple):
    guess: Numbers
    slip: Numbers
    learn: Numbers


def tilted(chance: Numbers, odds_ratio: Numbers) -> Numbers:
    return chance * odds_ratio / (chance * odds_ratio + (1 - chance))


def default_rates(kind: Kind, newly_taught: Numbers) -> Rates:
    least_guess = np.where(kind.is_easy, TRACING.easy_guess, TRACING.least_guess)
    return Rates(
        guess=np.minimum(np.maximum(kind.luck, least_guess), MOST_GUESS),
        slip=np.where(kind.is_explanation, TRACING.explanation_slip, TRACING.slip),
        learn=np.where(newly_taught, TRACING.learn_from_explanation, TRACING.learn_from_practice),
    )


def bounded(rates: Rates, luck: Numbers) -> Rates:
    guess = np.maximum(
        np.minimum(rates.guess, MOST_FITTED_GUESS), np.minimum(np.maximum(luck, LEAST_GUESS), MOST_GUESS)
    )
    slip = np.minimum(np.maximum(rates.slip, LEAST_SLIP), np.minimum(MOST_GUESS_AND_SLIP - guess, MOST_SLIP))
    return Rates(guess, slip, np.minimum(np.maximum(rates.learn, LEAST_LEARNING), MOST_LEARNING))


def rates_of(kind: Kind, newly_taught: Numbers, terms: Terms) -> Rates:
    shifts: Numbers = (terms.guess, terms.slip, np.where(newly_taught, terms.explanation, terms.practice))
    usual = default_rates(kind, newly_taught)
    return bounded(Rates(*(tilted(rate, np.exp(shift)) for rate, shift in zip(usual, shifts, strict=True))), kind.luck)


def traced_chance(mastery: Numbers, rates: Rates, others_known: Numbers = 1.0) -> Numbers:
    """The chance of a right answer by the network alone."""
    learned = (mastery + (1 - mastery) * rates.learn) * others_known
    return learned * (1 - rates.slip) + (1 - learned) * rates.guess
