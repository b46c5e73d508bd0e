"""How strongly a student's history points at each node, in several ways. The networks take these as features."""

from collections.abc import Sequence
from functools import reduce
from operator import matmul
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from tutor_core.resources.graph import Floats, Graph
from tutor_core.resources.seeker import Seeker

_MOST_SEEN = 100


class Score(NamedTuple):
    source: str
    """Which of the student's nodes it starts from."""
    links: tuple[str, ...]
    unit: float
    """It is about linear below this, and logarithmic above."""


SCORES = (
    Score("all", ("regression",), 0.03),
    Score("mean", ("together",), 0.005),
    Score("mean", ("lift",), 0.5),
    Score("mean", ("graph",), 0.01),
    Score("mean", ("graph", "graph"), 0.003),
    Score("starts", ("setting",), 0.0003),
    Score("last", ("next",), 0.005),
    Score("last", ("together",), 0.02),
    Score("last", ("earlier",), 0.01),
    Score("last", ("graph", "graph"), 0.01),
    Score("last", ("graph", "graph", "graph", "graph"), 0.001),
    Score("second", ("next",), 0.005),
    Score("recent", ("soon",), 0.01),
    Score("recent", ("regression",), 0.02),
    Score("mean", ("next",), 0.001),
    Score("mean", ("earlier",), 0.003),
)
_UNITS = np.array([score.unit for score in SCORES], np.float32)


def scores_of(graph: Graph, seekers: Sequence[Seeker]) -> Floats:
    """Score by seeker by node, in units."""
    sources = _sources(seekers, len(graph.names), is_ordered="next" in graph.links)
    found = np.zeros((len(SCORES), len(seekers), len(graph.names)), np.float32)
    for score, unit, table in zip(SCORES, _UNITS, found, strict=True):
        if score.source in sources and all(link in graph.links for link in score.links):
            reduce(matmul, map(graph.links.get, score.links), sources[score.source] * (1 / unit)).toarray(out=table)
    return found


def _sources(seekers: Sequence[Seeker], size: int, is_ordered: bool) -> dict[str, csr_array]:
    def table(weights: object, rows: object, nodes: object) -> csr_array:
        made = csr_array((np.asarray(weights, np.float32), (rows, nodes)), shape=(len(seekers), size))
        made.eliminate_zeros()
        return made

    seen = [seeker.seen[:_MOST_SEEN] for seeker in seekers]
    lengths = np.array(list(map(len, seen)))
    rows, nodes = np.repeat(np.arange(len(seen)), lengths), np.concatenate(seen)
    ages = np.arange(len(rows)) - (np.cumsum(lengths) - lengths)[rows]
    weights = {"all": np.ones(len(rows)), "mean": 1 / lengths[rows]}
    if is_ordered:
        weights |= {"last": ages == 0, "second": ages == 1, "recent": 0.6**ages * (ages < 8)}
    starts = [(start.weight, row, start.node) for row, seeker in enumerate(seekers) for start in seeker.starts]
    sources = {name: table(each, rows, nodes) for name, each in weights.items()}
    return sources | ({"starts": table(*zip(*starts, strict=True))} if starts else {})
