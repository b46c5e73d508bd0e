"""Exact marginals by Hugin propagation, with all index arithmetic done once at compile time.

Variable v's clique is v and its neighbours when it is eliminated; the clique's parent is that of the neighbour
eliminated first. Every clique's table lies in one flat array, and all cliques at one height send their messages in
a few array operations, so the time follows the tree's height rather than the number of topics.
"""

import itertools
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tutor_core.mastery.factors import Factor, Floats, Indices, projection

_TINY = 1e-300


def elimination_cliques(factors: Sequence[Factor], most_entries: int) -> list[tuple[int, ...]] | None:
    """Each variable with its remaining neighbours, in elimination order. None if their tables would be too large."""
    neighbours: dict[int, set[int]] = {variable: set() for variable in range(len(factors))}
    for factor in factors:
        for one, other in itertools.permutations(factor.variables, 2):
            neighbours[one].add(other)
    height = dict.fromkeys(neighbours, 0)
    cliques, entries = [], 0
    while neighbours:
        # Up to two neighbours is as cheap as none; preferring low cliques then folds a long chain in halves.
        variable = min(neighbours, key=lambda v: (max(len(neighbours[v]), 2) + height[v] / 4, v))
        around = neighbours.pop(variable)
        entries += 2 ** (len(around) + 1)
        if entries > most_entries:
            return None
        for other in around:
            neighbours[other] = (neighbours[other] | around) - {other, variable}
            height[other] = max(height[other], height[variable] + 1)
        cliques.append((variable, *sorted(around)))
    return cliques


@dataclass(frozen=True)
class _Level:
    """The cliques of one height. A clique's own variable is its lowest bit, so its separator is `entry // 2`."""

    entries: Indices
    separator_owners: Indices
    parent_entries: Indices
    parent_to_separator: Indices


class JunctionTree:
    def __init__(self, factors: Sequence[Factor], cliques: Sequence[tuple[int, ...]]) -> None:
        position = {clique[0]: index for index, clique in enumerate(cliques)}
        starts = np.cumsum([0, *(2 ** len(clique) for clique in cliques)])
        spans = [np.arange(start, end) for start, end in itertools.pairwise(starts)]
        self._prior = np.ones(starts[-1])
        self._homes = []
        for factor in factors:
            home = min(position[variable] for variable in factor.variables)
            into_factor = projection(cliques[home], factor.variables)
            self._prior[spans[home]] *= factor.table[into_factor]
            self._homes.append((spans[home], into_factor))
        self._owners = np.repeat([clique[0] for clique in cliques], np.diff(starts) // 2)

        parents = {index: min(position[v] for v in clique[1:]) for index, clique in enumerate(cliques) if clique[1:]}
        heights = [0] * len(cliques)
        by_height = defaultdict(list)
        for child, parent in parents.items():
            heights[parent] = max(heights[parent], heights[child] + 1)
            by_height[heights[child]].append(child)
        self._levels = []
        for _, children in sorted(by_height.items()):
            sizes = [len(spans[child]) // 2 for child in children]
            offsets = np.cumsum([0, *sizes[:-1]])
            into_separators = [projection(cliques[parents[child]], cliques[child][1:]) for child in children]
            self._levels.append(
                _Level(
                    entries=np.concatenate([spans[child] for child in children]),
                    separator_owners=np.repeat(np.arange(len(children)), sizes),
                    parent_entries=np.concatenate([spans[parents[child]] for child in children]),
                    parent_to_separator=np.concatenate([p + o for p, o in zip(into_separators, offsets, strict=True)]),
                )
            )

    def marginals(self, ratios: Floats) -> Floats:
        """P(variable = 1) for every variable, given a likelihood ratio on each."""
        table = self._propagated(ratios)
        true, false = np.bincount(self._owners, table[1::2]), np.bincount(self._owners, table[0::2])
        return np.asarray(true / (true + false), dtype=np.float64)

    def families(self, ratios: Floats) -> list[Floats]:
        """The joint posterior of each factor's variables."""
        table = self._propagated(ratios)
        joints = (np.bincount(into_factor, table[entries]) for entries, into_factor in self._homes)
        return [joint / joint.sum() for joint in joints]

    def _propagated(self, ratios: Floats) -> Floats:
        table = self._prior.copy()
        table[1::2] *= ratios[self._owners]
        for level in self._levels:
            pairs = table[level.entries].reshape(-1, 2)
            message = pairs[:, 0] + pairs[:, 1]
            # What stays behind is P(variable | separator); the way down multiplies P(separator) back in.
            table[level.entries] = (pairs / np.maximum(message, _TINY)[:, None]).ravel()
            message /= np.bincount(level.separator_owners, message)[level.separator_owners]
            # Scaled to a mean of 1, so that hundreds of messages into one clique do not underflow.
            message *= np.bincount(level.separator_owners)[level.separator_owners]
            np.multiply.at(table, level.parent_entries, message[level.parent_to_separator])
        for level in reversed(self._levels):
            table[level.entries] *= np.bincount(level.parent_to_separator, table[level.parent_entries]).repeat(2)
        return table
