"""Estimates that borrow strength: each group's is drawn toward the common one, and that toward the default."""

import numpy as np

from tutor_core.mastery.factors import Floats, Indices, Numbers


class Pooled:
    """Shifts in log odds, with Gaussian priors of the given precisions."""

    def __init__(self, groups: int, common_precision: float, own_precision: float) -> None:
        self._common_precision, self._own_precision = common_precision, own_precision
        self.common, self.own = 0.0, np.zeros(groups)

    @property
    def total(self) -> Floats:
        return self.common + self.own

    def step(self, group: Indices, gradient: Floats, curvature: Floats) -> None:
        """One Newton step on all of them at once, from each row's derivatives of the log likelihood."""
        slope, weight = (sums(group, each, len(self.own)) for each in (gradient, curvature))
        # Far from the optimum a full step overshoots.
        wanted = self.total + np.clip(slope / np.maximum(weight, 1e-9), -3, 3)
        trust = weight / (weight + self._own_precision)
        say = trust * self._own_precision
        self.common = float(say @ wanted / (say.sum() + self._common_precision))
        self.own = trust * (wanted - self.common)


def sums(group: Indices, values: Floats | None, groups: int) -> Floats:
    """For each group, the sum of its values or, without any, its size."""
    return np.bincount(group, values, groups).astype(np.float64)


def logistic(log_odds: Floats) -> Numbers:
    """Several times as fast as scipy's."""
    return 1 / (1 + np.exp(-log_odds))
