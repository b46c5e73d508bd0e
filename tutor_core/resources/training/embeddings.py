"""TransE and DeepWalk."""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch.nn.functional import embedding, logsigmoid, normalize

from tutor_core.resources.graph import Floats, Graph
from tutor_core.resources.training.descent import descend

_BATCH = 1024
_MARGIN = 1.0
_WALK_LENGTH = 8
_WINDOW = 3
_NEGATIVES = 5


def embed(graph: Graph, size: int, most_steps: int, rng: np.random.Generator, students: Sequence[int] = ()) -> Floats:
    """Embedding by node by dimension. A node without edges is at the origin."""
    if not len(graph.edges.heads) or not most_steps:
        return np.zeros((2, len(graph.names), size), np.float32)
    steps = min(most_steps, 50 + 20 * len(graph.edges.heads) // _BATCH)
    vectors = np.stack([transe(graph, size, steps, rng)[0], deepwalk(graph, size, steps, rng, students)])
    vectors[:, graph.degrees == 0] = 0
    return vectors


def transe(graph: Graph, size: int, steps: int, rng: np.random.Generator) -> tuple[Floats, Floats]:
    """Unit vectors of nodes, and vectors of relations, such that head + relation lies nearer its tail than others."""
    nodes, relations = _table(len(graph.names), size), _table(len(graph.relations), size)

    def loss() -> torch.Tensor:
        edges = graph.edges.at(rng.integers(len(graph.edges.heads), size=_BATCH))
        strangers = rng.integers(len(graph.names), size=_BATCH)
        heads, tails, others = normalize(_rows(nodes, np.stack([edges.heads, edges.tails, strangers])), dim=2)
        aims = heads + _rows(relations, edges.relations)
        return torch.relu(_MARGIN + torch.norm(aims - tails, dim=1) - torch.norm(aims - others, dim=1)).mean()

    _fit([nodes, relations], loss, steps)
    return normalize(nodes).detach().numpy(), relations.detach().numpy()


def deepwalk(graph: Graph, size: int, steps: int, rng: np.random.Generator, students: Sequence[int] = ()) -> Floats:
    """Skip-gram with negative sampling, over uniform random walks.

    If some nodes are students, the rest get their context vectors: that is the inner product which skip-gram fits.
    """
    nodes, contexts = _table(len(graph.names), size), _table(len(graph.names), size)
    gaps = np.abs(np.subtract.outer(*[np.arange(_WALK_LENGTH)] * 2))
    is_near = torch.tensor((gaps > 0) & (gaps <= _WINDOW))
    origins, count = np.flatnonzero(graph.degrees), 2 * _BATCH // _WALK_LENGTH

    def loss() -> torch.Tensor:
        walks = [rng.choice(origins, count)]
        while len(walks) < _WALK_LENGTH:
            here, degrees = walks[-1], graph.degrees[walks[-1]]
            places = graph.offsets[here] + rng.integers(degrees.clip(1))
            walks.append(np.where(degrees, graph.outgoing.tails.take(places, mode="clip"), here))
        centres, around = (_rows(table, np.stack(walks, axis=1)) for table in (nodes, contexts))
        strangers = _rows(contexts, rng.choice(origins, (count, _NEGATIVES)))
        near = logsigmoid(centres @ around.mT)[:, is_near].mean()
        return -near - _NEGATIVES * logsigmoid(-centres @ strangers.mT).mean()

    _fit([nodes, contexts], loss, steps)
    if students:
        places = torch.tensor(students)
        return contexts.index_copy(0, places, nodes[places]).detach().numpy()
    return normalize(nodes - nodes[origins].mean(dim=0)).detach().numpy()


def _table(rows: int, size: int) -> torch.Tensor:
    return torch.randn(rows, size).div(size**0.5).requires_grad_()


def _rows(table: torch.Tensor, places: np.ndarray) -> torch.Tensor:
    return embedding(torch.from_numpy(places), table)


def _fit(tables: Sequence[torch.Tensor], loss: Callable[[], torch.Tensor], steps: int) -> None:
    descend(tables, (loss() for _ in range(steps)), steps, rate=0.03)
