"""Tells a question whose key is wrong from one that is only hard.

A student knows a question with chance sigmoid(strength - difficulty), and else guesses. If the key is right, knowing
earns the mark. If it is wrong, knowing loses it and only a guess can earn it. The Bayes factor of the two accounts is
averaged over the difficulty, which is unknown.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit, logsumexp

from tutor_core.values import Value

FEWEST_STUDENTS = 6
_FEWEST_OTHER_QUESTIONS = 4
_LEAST_BAYES_FACTOR = 20
_SLIP = 0.05
# As if each student had also answered so many questions as the class does.
_PRIOR_QUESTIONS = 4
_DIFFICULTIES = np.linspace(-4, 5, 37)
_LOG_PRIOR = -((_DIFFICULTIES / 1.5) ** 2) / 2


class Try(NamedTuple):
    """A student's earliest try at the question, and how those at their other questions went."""

    is_right: bool
    others: int
    others_right: int


class Doubt(Value):
    strong: int
    """The stronger half of the students who tried it."""
    strong_wrong: int
    strong_elsewhere: float
    """The share of their other questions that they got right."""


def doubt_about(tries: Sequence[Try], guess: float) -> Doubt | None:
    known = [each for each in tries if each.others >= _FEWEST_OTHER_QUESTIONS]
    if len(known) < FEWEST_STUDENTS:
        return None
    right, others, others_right = np.array(known, dtype=float).T
    usual = (others_right.sum() + 1) / (others.sum() + 2)
    share = (others_right + _PRIOR_QUESTIONS * usual) / (others + _PRIOR_QUESTIONS)
    knows = expit(logit(share) - _DIFFICULTIES[:, None])

    def log_evidence(right_if_known: float) -> float:
        chance = knows * right_if_known + (1 - knows) * min(max(guess, _SLIP), 0.5)
        return float(logsumexp(_LOG_PRIOR + np.log(np.where(right, chance, 1 - chance)).sum(axis=1)))

    strong = share >= np.median(share)
    if right[strong].mean() > 1 / 3 or log_evidence(_SLIP) - log_evidence(1 - _SLIP) < np.log(_LEAST_BAYES_FACTOR):
        return None
    elsewhere = others_right[strong].sum() / others[strong].sum()
    return Doubt(strong=int(strong.sum()), strong_wrong=int((1 - right[strong]).sum()), strong_elsewhere=elsewhere)
