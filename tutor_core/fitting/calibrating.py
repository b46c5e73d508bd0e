"""Fits the top layer: weights for the course and additions for each topic, by Newton's method on both at once."""

import itertools
from collections.abc import Mapping

import numpy as np

from tutor_core.fitting.answers import Answers
from tutor_core.fitting.pooling import logistic
from tutor_core.mastery.factors import Floats, Numbers
from tutor_core.mastery.layer import DEFAULT_LAYER, Layer

# The precisions of the Gaussian priors, which centre on the default layer.
_COURSE_PRECISION = 12.0
_TOPIC_PRECISIONS = {
    "constant": 15.0,
    "network": 60.0,
    "ease": 20.0,
    "ability": 30.0,
    "topic_ability": 30.0,
    "topic_tries": 10.0,
    "topic_is_first": 15.0,
    "topic_latest": 10.0,
}
_MOST_ROUNDS = 12
# In log likelihood for each answer.
_SETTLED = 1e-3


def fit_layer(answers: Answers, signals: Mapping[str, Numbers]) -> Layer:
    rows = np.flatnonzero(answers.is_predicted)
    rows = rows[np.argsort(answers.topic[rows].astype(np.min_scalar_type(len(answers.topics))), kind="stable")]
    topics, starts = np.unique(answers.topic[rows], return_index=True)
    spans = list(itertools.starmap(slice, itertools.pairwise([*starts.tolist(), len(rows)])))
    # Those that a topic may add to come first. One that is always 0 keeps its default.
    names = [*_TOPIC_PRECISIONS, *(name for name in signals if name not in _TOPIC_PRECISIONS and np.any(signals[name]))]
    design = np.empty((len(names), len(rows)), dtype=np.float32)
    for column, name in zip(design, names, strict=True):
        column[:] = signals[name][rows] if np.ndim(signals[name]) else signals[name]
    usual = np.array([DEFAULT_LAYER.weights.get(name, 0.0) for name in names])
    weights, added = _Regression(design, answers.right[rows].astype(np.float32), spans, usual).solve()
    return Layer(
        weights=DEFAULT_LAYER.weights | dict(zip(names, weights.tolist(), strict=True)),
        topics={
            answers.topics[topic]: dict(zip(_TOPIC_PRECISIONS, own, strict=True))
            for topic, own in zip(topics.tolist(), added.tolist(), strict=True)
        },
    )


class _Regression:
    """`design` has a row for each signal, and `spans` are each topic's columns."""

    def __init__(self, design: Numbers, right: Numbers, spans: list[slice], usual: Floats) -> None:
        self._design, self._right, self._spans, self._usual = design, right, spans, usual
        self._precisions = np.array(list(_TOPIC_PRECISIONS.values()))

    def solve(self) -> tuple[Floats, Floats]:
        weights, added = self._usual, np.zeros((len(self._spans), len(self._precisions)))
        log_odds, loss = self._tried(weights, added)
        for _ in range(_MOST_ROUNDS):
            step, own_steps = self._newton_step(weights, added, logistic(log_odds))
            for share in (1, 0.5, 0.2, 0.05):
                log_odds, new_loss = self._tried(weights + share * step, added + share * own_steps)
                if new_loss <= loss:
                    break
            else:
                break
            weights, added, gain, loss = weights + share * step, added + share * own_steps, loss - new_loss, new_loss
            if gain < _SETTLED * len(self._right):
                break
        return weights, added

    def _tried(self, weights: Floats, added: Floats) -> tuple[Floats, float]:
        each = (weights + np.pad(added, ((0, 0), (0, len(weights) - added.shape[1])))).astype(np.float32)
        log_odds = np.concatenate([own @ self._design[:, span] for own, span in zip(each, self._spans, strict=True)])
        log_odds = log_odds.clip(-30, 30)
        loss = np.log1p(np.exp((1 - 2 * self._right) * log_odds)).sum(dtype=np.float64)
        penalty = _COURSE_PRECISION * np.sum((weights - self._usual) ** 2) + np.sum(self._precisions * added**2)
        return log_odds, float(loss + penalty / 2)

    def _newton_step(self, weights: Floats, added: Floats, chance: Floats) -> tuple[Floats, Floats]:
        """Each topic's additions meet only that topic's rows, so they are eliminated block by block."""
        own, miss, spread = len(self._precisions), self._right - chance, np.sqrt(chance * (1 - chance))
        slopes = np.array([self._design[:, span] @ miss[span] for span in self._spans], dtype=np.float64)
        scaled = (self._design[:, span] * spread[span] for span in self._spans)
        curvatures = np.array([each @ each.T for each in scaled], dtype=np.float64)
        inverses = np.linalg.inv(curvatures[:, :own, :own] + np.diag(self._precisions))
        own_slopes = (slopes[:, :own] - self._precisions * added)[..., None]
        through = curvatures[:, :, :own] @ inverses
        curvature = (curvatures - through @ curvatures[:, :own]).sum(axis=0) + _COURSE_PRECISION * np.eye(len(weights))
        slope = (slopes - (through @ own_slopes)[..., 0]).sum(axis=0) - _COURSE_PRECISION * (weights - self._usual)
        step = np.linalg.solve(curvature, slope)
        return step, (inverses @ (own_slopes - (curvatures[:, :own] @ step)[..., None]))[..., 0]
