"""Approximate marginals by loopy belief propagation, for graphs too tangled for a junction tree."""

from collections.abc import Sequence

import numpy as np

from tutor_core.mastery.factors import Factor, Floats

_MOST_ROUNDS = 60
_SETTLED = 1e-3
_STEP = 0.8
_TINY = 1e-30


class LoopyNetwork:
    """Messages are log odds, one per (factor, variable) edge. Factors of one size are updated as one matrix."""

    def __init__(self, factors: Sequence[Factor]) -> None:
        self._groups = []
        edge_variables: list[int] = []
        for size in sorted({len(factor.variables) for factor in factors}):
            alike = [factor for factor in factors if len(factor.variables) == size]
            first = len(edge_variables)
            edge_variables += [variable for factor in alike for variable in factor.variables]
            states = ((np.arange(2**size)[:, None] >> np.arange(size)) & 1).astype(np.float64)
            tables = np.array([factor.table for factor in alike])
            self._groups.append((slice(first, len(edge_variables)), tables, states, 1 - states))
        self._edge_variables = np.array(edge_variables)
        self._grouped_order = sorted(range(len(factors)), key=lambda index: len(factors[index].variables))

    def marginals(self, ratios: Floats) -> Floats:
        return 0.5 + 0.5 * np.tanh(self._settled(ratios)[0] / 2)

    def families(self, ratios: Floats) -> list[Floats]:
        """The joint posterior of each factor's variables."""
        beliefs, messages = self._settled(ratios)
        incoming, found = (beliefs[self._edge_variables] - messages).clip(-25, 25), []
        for edges, tables, true, _ in self._groups:
            joint = tables * np.exp(incoming[edges].reshape(len(tables), -1) @ true.T)
            found += list(joint / joint.sum(axis=1, keepdims=True))
        return [found[place] for place in np.argsort(self._grouped_order)]

    def _settled(self, ratios: Floats) -> tuple[Floats, Floats]:
        """Each variable's log odds, and the messages."""
        evidence = np.log(ratios)
        messages = np.zeros(len(self._edge_variables))
        beliefs, updated = evidence, messages.copy()
        for _ in range(_MOST_ROUNDS):
            incoming = (beliefs[self._edge_variables] - messages).clip(-25, 25)
            for edges, tables, true, false in self._groups:
                joint = tables * np.exp(incoming[edges].reshape(len(tables), -1) @ true.T)
                updated[edges] = np.log((joint @ true + _TINY) / (joint @ false + _TINY)).ravel()
            change = updated - incoming - messages
            messages += _STEP * change
            beliefs = evidence + np.bincount(self._edge_variables, messages)
            if np.abs(change).max() < _SETTLED:
                break
        return beliefs, messages
