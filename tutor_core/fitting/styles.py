"""Fits the style HMMs by Baum-Welch in hmmlearn. A pick is explained only among what was on offer."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

import numpy as np
from hmmlearn.base import BaseHMM, ConvergenceMonitor
from scipy.optimize import minimize

from tutor_core.fitting.history import Picked
from tutor_core.mastery.factors import Floats, Indices
from tutor_core.style import DEFAULT_STYLE, Pick, StyleParameters, Traits
from tutor_core.style.dimensions import DIMENSIONS, Dimension, DimensionFit, StyleState, as_fitted
from tutor_core.style.inference import log_likelihood, transitions

_ROUNDS = 6
_APPEAL_PRECISION, _CONTRAST_PRECISION = 4.0, 16.0
# The prior on staying is worth so many picks.
_PRIOR_PICKS = 100
# Within these the states stay apart, and one pick neither settles a style nor flips it.
_CONTRASTS, _STAYS, _APPEALS = (0.5, 1.5), (0.93, 0.995), (-2.0, 2.0)


def fit_style(picked: Sequence[Picked]) -> StyleParameters:
    if not picked:
        return DEFAULT_STYLE
    kinds = {pick: number for number, pick in enumerate(dict.fromkeys(each.pick for each in picked))}
    column, lengths = [[kinds[each.pick]] for each in picked], list(map(len, _by_student(picked)))
    models = (_ClassHMM(dimension, list(kinds)).fit(np.array(column), lengths) for dimension in DIMENSIONS)
    return replace(DEFAULT_STYLE, fitted=tuple(model.found for model in models))


def pick_likelihoods(picked: Sequence[Picked], parameters: StyleParameters, since: float) -> dict[str, float]:
    """For each student, the log likelihood of their picks after that time, given those before."""
    found = {}
    for theirs in _by_student(picked):
        picks, earlier = tuple(each.pick for each in theirs), sum(each.at <= since for each in theirs)
        before = log_likelihood(picks[:earlier], parameters) if earlier else 0.0
        found[theirs[0].student] = log_likelihood(picks, parameters) - before
    return found


def _by_student(picked: Iterable[Picked]) -> list[list[Picked]]:
    return [list(theirs) for _, theirs in groupby(picked, lambda each: each.student)]


class _AllRounds(ConvergenceMonitor):  # type: ignore[misc]
    """hmmlearn's own warns whenever the likelihood falls, as it may under a prior."""

    def report(self, log_prob: float) -> None:
        pass

    @property
    def converged(self) -> bool:
        return False


class _ClassHMM(BaseHMM):  # type: ignore[misc]
    """An observation is an index into `picks`. Both states stay equally likely before a student's first pick."""

    def __init__(self, dimension: Dimension, picks: Sequence[Pick]) -> None:
        super().__init__(n_components=2, n_iter=_ROUNDS, params="t", init_params="", implementation="scaling")
        self.monitor_ = _AllRounds(0, _ROUNDS, verbose=False)
        self._dimension, self._names = dimension, sorted(dimension[0].tastes)
        # By state, pick and trait.
        self._chosen = np.array([[self._weights(state, [pick.chosen]) for pick in picks] for state in dimension])
        self._offered = self._chosen + [[self._weights(s, pick.passed_over or ()) for pick in picks] for s in dimension]
        self.startprob_ = np.array([0.5, 0.5])
        self._take(DimensionFit(dimension[0].name, DEFAULT_STYLE.stay, (0.0,) * len(self._names), 1.0))

    def _weights(self, state: StyleState, offered: Sequence[Traits]) -> Floats:
        """All of each material's emission but the part that is being fitted."""
        weights = np.zeros(len(self._names))
        for traits in offered:
            name = traits.format if state.formats else traits.type
            weights[self._names.index(name)] += state.emission(traits, DEFAULT_STYLE.smoothing) / state.tastes[name]
        return weights

    def _take(self, fit: DimensionFit) -> None:
        self.found, self.transmat_, self._emissions = fit, transitions(fit.stay), self._chances(fit)

    def _chances(self, fit: DimensionFit) -> Floats:
        """By pick and state."""
        tastes = np.array([[[state.tastes[name] for name in self._names]] for state in as_fitted(self._dimension, fit)])
        return np.asarray((self._chosen * tastes).sum(axis=2) / (self._offered * tastes).sum(axis=2)).T

    def _init(self, X: Indices, lengths: Sequence[int] | None = None) -> None:
        pass

    def _compute_likelihood(self, X: Indices) -> Floats:
        return self._emissions[X[:, 0]]

    def _initialize_sufficient_statistics(self) -> Any:
        return super()._initialize_sufficient_statistics() | {"picks": np.zeros_like(self._emissions)}

    def _accumulate_sufficient_statistics(
        self, stats: Any, X: Indices, lattice: Floats, posteriors: Floats, *lattices: Floats
    ) -> None:
        super()._accumulate_sufficient_statistics(stats, X, lattice, posteriors, *lattices)
        np.add.at(stats["picks"], X[:, 0], posteriors)

    def _do_mstep(self, stats: Any) -> None:
        stay = (np.trace(stats["trans"]) + _PRIOR_PICKS * DEFAULT_STYLE.stay) / (stats["trans"].sum() + _PRIOR_PICKS)

        def tried(point: Floats) -> DimensionFit:
            contrast, *appeal = point.tolist()
            return DimensionFit(self.found.state, float(np.clip(stay, *_STAYS)), tuple(appeal), contrast)

        def loss(point: Floats) -> float:
            penalty = _CONTRAST_PRECISION * (point[0] - 1) ** 2 + _APPEAL_PRECISION * point[1:] @ point[1:]
            return float(penalty / 2 - np.sum(stats["picks"] * np.log(self._chances(tried(point)))))

        start, bounds = [self.found.contrast, *self.found.appeal], [_CONTRASTS, *[_APPEALS] * len(self._names)]
        self._take(tried(minimize(loss, start, bounds=bounds, options={"maxiter": 4}).x))
