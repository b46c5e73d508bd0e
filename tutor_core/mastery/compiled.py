"""A pgmpy network compiled into a form that is fast enough to run on every turn."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from tutor_core.mastery.factors import Factor, Floats
from tutor_core.mastery.junction_tree import JunctionTree, elimination_cliques
from tutor_core.mastery.light_pgmpy import DiscreteBayesianNetwork
from tutor_core.mastery.loopy import LoopyNetwork

MOST_EXACT_ENTRIES = 60_000


class CompiledNetwork:
    def __init__(self, network: DiscreteBayesianNetwork, most_exact_entries: int = MOST_EXACT_ENTRIES) -> None:
        tables = network.get_cpds()
        self._index: dict[str, int] = {table.variable: index for index, table in enumerate(tables)}
        factors = [
            Factor(tuple(self._index[name] for name in table.variables), table.values.ravel(order="F"))
            for table in tables
        ]
        self._shapes = [table.values.shape for table in tables]
        cliques = elimination_cliques(factors, most_exact_entries)
        self.is_exact = cliques is not None
        self._engine = JunctionTree(factors, cliques) if cliques else LoopyNetwork(factors)
        # Most turns add no evidence, and one that does starts from the turn before it.
        self._marginals = lru_cache(maxsize=2048)(self._solve)

    def posteriors(self, ratios: Mapping[str, float]) -> dict[str, float]:
        """P(node = 1) for every node, given likelihood ratios on some. Ratios on unknown nodes are passed over."""
        return dict(zip(self._index, self._marginals(self._given(ratios).tobytes()).tolist(), strict=True))

    def families(self, ratios: Mapping[str, float]) -> dict[str, Floats]:
        """Each node's joint posterior with its parents: a row for each of its states, as in its pgmpy table."""
        joints = zip(self._shapes, self._engine.families(self._given(ratios)), strict=True)
        tables = (joint.reshape(shape, order="F").reshape(2, -1) for shape, joint in joints)
        return dict(zip(self._index, tables, strict=True))

    def _given(self, ratios: Mapping[str, float]) -> Floats:
        given = np.ones(len(self._index))
        for node, ratio in ratios.items():
            if node in self._index:
                given[self._index[node]] = ratio
        return given

    def _solve(self, ratios: bytes) -> Floats:
        return self._engine.marginals(np.frombuffer(ratios))
