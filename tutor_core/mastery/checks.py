"""A topic check: when it is over, and what it says through the fuzzy layer."""

import math
from collections.abc import Sequence
from typing import Literal

from tutor_core.mastery.evidence import MOST_GUESS, TRACING, Evidence
from tutor_core.mastery.fuzzy import how_high
from tutor_core.values import Value

LEAST_QUESTIONS = 3
_MOST_QUESTIONS = 10
# The chance of passing on luck alone. It shrinks after a miss, and after each failed check, so that taking check
# after check never adds up to much.
_LUCK_ALLOWED = 1 / 64
_TIGHTENING = 4


class CheckAnswer(Value):
    right: bool
    guess: float
    credit: float = 0
    """The share of the marks of an answer that is only partly right. It is a miss, but weighs less."""

    @property
    def traced_guess(self) -> float:
        return min(max(self.guess, TRACING.least_guess), MOST_GUESS)


def check_outcome(answers: Sequence[CheckAnswer], failed_before: int) -> Literal["passed", "failed", "open"]:
    lucky = [answer.guess for answer in answers if answer.right]
    misses = len(answers) - len(lucky)
    if misses > 1:
        return "failed"
    allowed = _LUCK_ALLOWED / _TIGHTENING ** (misses + min(failed_before, 3))
    convincing = len(lucky) >= LEAST_QUESTIONS + misses and math.prod(lucky) <= allowed
    return "passed" if convincing or len(answers) >= _MOST_QUESTIONS else "open"


def check_evidence(topic: str, answers: Sequence[CheckAnswer], belief_before_teaching: float) -> Evidence:
    """The performance as soft evidence, weighted by how many questions stand behind it and how guessable they were.

    The fuzzy rules call half marks high after a good pre-test, so only the share above half counts in favour.
    """
    score = sum(answer.right or answer.credit for answer in answers) / len(answers)
    high = how_high(100 * belief_before_teaching, 100 * score)
    guesses = [answer.traced_guess for answer in answers]
    weight_for = sum(math.log((1 - TRACING.slip) / guess) for guess in guesses) * max(0.0, 2 * score - 1)
    weight_against = sum(math.log((1 - guess) / TRACING.slip) for guess in guesses) * (1 - score)
    log_ratio = high * weight_for - (1 - high) * weight_against
    return Evidence(topic=topic, learn=TRACING.learn_from_practice if log_ratio > 0 else 0.0, ratio=math.exp(log_ratio))
