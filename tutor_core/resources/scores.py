"""How strongly a student's history points at each node, in several ways. The networks take these as features."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from tutor_core.resources.graph import Floats, Graph, Ints
from tutor_core.resources.seeker import Seeker
from tutor_core.resources.usage import LIFT_DOUBT, strongest

LIFT_FEATURES = 5
_MOST_SEEN, _MOST_COMPARED = 100, 12
# Nodes. Dense tables are quicker to look up in, and slower to make.
_DENSE_UP_TO = 20_000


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


class Scores:
    """Of some students, in units."""

    def __init__(self, graph: Graph, seekers: Sequence[Seeker]) -> None:
        sources = _sources(seekers, len(graph.names), is_ordered="next" in graph.links)
        self._tables: dict[int, csr_array | Floats] = {}
        for number, (source, links, unit) in enumerate(SCORES):
            if source in sources and all(link in graph.links for link in links):
                table = sources[source] * (1 / unit) @ graph.links[links[0]]
                for link in links[1:]:
                    table = strongest(table) @ graph.links[link]
                self._tables[number] = table.toarray() if len(graph.names) <= _DENSE_UP_TO else table.sorted_indices()

    def at(self, who: Ints, nodes: Ints) -> Floats:
        """For each score, an array shaped like `nodes`."""
        rows, columns = np.broadcast_to(who, nodes.shape).ravel(), nodes.ravel()
        found = np.zeros((len(SCORES), nodes.size), np.float32)
        for number, table in self._tables.items() if nodes.size else ():
            found[number] = table[rows, columns]
        return found.reshape(len(SCORES), *nodes.shape)


def lifts_of(graph: Graph, seekers: Sequence[Seeker], who: Ints, resources: Ints) -> Floats:
    """`LIFT_FEATURES` rows, on how much more or less often than chance a resource goes with each of the student's."""
    if "lift" not in graph.links or not len(who):
        return np.zeros((LIFT_FEATURES, len(who)), np.float32)
    lengths = np.array([min(len(seeker.seen), _MOST_COMPARED) for seeker in seekers])[who]
    width = max(1, lengths.max())
    # Repeating a short history changes neither its highest nor its lowest.
    seen = np.array([np.resize(seeker.seen, width) for seeker in seekers])[who]
    lifts = graph.links["lift"][seen.ravel(), resources.repeat(width)].reshape(seen.shape)
    lifts -= np.log1p(graph.users[seen] / LIFT_DOUBT)
    is_own = np.arange(width) < lengths[:, None]
    total, users = (lifts * is_own).sum(axis=1), (np.log1p(graph.users[seen]) * is_own).sum(axis=1)
    count = lengths.clip(1)
    features = [lifts.max(axis=1), lifts.min(axis=1), total / count, np.arcsinh(total / 3), users / count - 4]
    return np.array(features, np.float32) * (lengths > 0)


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
