"""One two-state hidden Markov model per dimension, run over a student's picks."""

import math
from collections.abc import Mapping
from functools import lru_cache

import numpy as np
from hmmlearn.base import BaseHMM
from numpy.typing import NDArray

from tutor_core.style.dimensions import (
    DEFAULT_STYLE,
    DIMENSIONS,
    JUMP_CHANCES,
    PAIRS,
    Dimension,
    Pick,
    StyleParameters,
    StyleState,
    Traits,
    as_fitted,
)

# A belief that the tutor may act on or speak of. One pick alone does not reach it.
CLEAR_STYLE = 0.9


class PickHMM(BaseHMM):  # type: ignore[misc]
    """Emissions depend on what was on offer, so each row of X is already the log likelihood of one pick per state."""

    def _compute_log_likelihood(self, X: NDArray[np.float64]) -> NDArray[np.float64]:
        return X


def transitions(stay: float) -> NDArray[np.float64]:
    return np.array([[stay, 1 - stay], [1 - stay, stay]])


def _hmm(stay: float) -> PickHMM:
    model = PickHMM(n_components=2)
    model.startprob_, model.transmat_ = np.array([0.5, 0.5]), transitions(stay)
    return model


def _model(
    picks: tuple[Pick, ...], dimension: Dimension, parameters: StyleParameters
) -> tuple[PickHMM, NDArray[np.float64]]:
    """The dimension's model, and the picks as it takes them."""
    fit = next((each for each in parameters.fitted if each.state == dimension[0].name), None)
    model, states = _hmm((fit or parameters).stay), as_fitted(dimension, fit) if fit else dimension
    return model, np.array(
        [[math.log(_chance_of(pick, each, parameters.smoothing)) for each in states] for pick in picks]
    )


def _chance_of(pick: Pick, state: StyleState, smoothing: float) -> float:
    chosen = state.emission(pick.chosen, smoothing)
    if pick.passed_over is None:
        return chosen
    return chosen / (chosen + sum(state.emission(other, smoothing) for other in pick.passed_over))


@lru_cache(maxsize=4096)
def style_beliefs(picks: tuple[Pick, ...], parameters: StyleParameters = DEFAULT_STYLE) -> Mapping[str, float]:
    """The probability of each of the six states after the last pick."""
    beliefs: dict[str, float] = {}
    for dimension in DIMENSIONS:
        model, rows = _model(picks, dimension, parameters)
        latest = model.predict_proba(rows)[-1] if picks else model.startprob_
        beliefs |= {state.name: float(chance) for state, chance in zip(dimension, latest, strict=True)}
    return beliefs


@lru_cache(maxsize=4096)
def route_beliefs(jumps: tuple[bool, ...], stay: float) -> Mapping[str, float]:
    """The probability of sequential and of global, given whether each new topic was a jump or the suggested one."""
    model, chances = _hmm(stay), np.array(JUMP_CHANCES)
    rows = np.log([chances if jumped else 1 - chances for jumped in jumps])
    return dict(zip(PAIRS[-1], (model.predict_proba(rows)[-1] if jumps else model.startprob_).tolist(), strict=True))


def likeliest_path(
    picks: tuple[Pick, ...], dimension: Dimension, parameters: StyleParameters = DEFAULT_STYLE
) -> tuple[list[str], float]:
    """Viterbi's states, one per pick, and their joint probability with the picks."""
    model, rows = _model(picks, dimension, parameters)
    log_chance, path = model.decode(rows)
    return [dimension[index].name for index in path], math.exp(log_chance)


def log_likelihood(picks: tuple[Pick, ...], parameters: StyleParameters) -> float:
    """Summed over the dimensions."""
    return sum(model.score(rows) for model, rows in (_model(picks, each, parameters) for each in DIMENSIONS))


def affinity(traits: Traits, beliefs: Mapping[str, float]) -> float:
    """How much a student would like such a material: each state's liking, weighted by the belief in that state."""
    return sum(beliefs[state.name] * state.liking(traits) for dimension in DIMENSIONS for state in dimension)
