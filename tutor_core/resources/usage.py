"""What students' use adds to a graph: edges of co-occurrence, order and popularity."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array, diags_array

from tutor_core.resources.graph import FOLLOWED_BY, LISTS, POPULAR, USED_WITH, Edges, Floats, Graph, Ints

# These bound time and memory, which would otherwise grow with the square of a history or of the catalogue.
_PAIRED_PER_STUDENT = 100
_LINKS_PER_NODE, _LINKS_IN_ALL = (24, 256), 1_500_000
_REGRESSED, _USES_PER_REGRESSED = (500, 3000), 20
_ROWS_AT_ONCE = 512

_EDGES_PER_NODE = 48
_RIDGE = 100
# A share is worked out as if this many more students had gone elsewhere.
_DOUBT = 3
# A lift is worked out as if this many more students had chosen by popularity alone.
LIFT_DOUBT = 20
_SOON = (1, 0.6, 0.4, 0.3, 0.2)
# An untrained walk's liking for order, against 1 for co-occurrence.
_ORDER_WEIGHT = 3


@dataclass(frozen=True)
class Uses:
    """Student by student, oldest first. No student has a resource twice."""

    students: Ints
    resources: Ints
    is_ordered: bool
    settings: Ints
    """Any number of rows, each with a node for every use: the period or the topic that it fell in."""

    def where(self, kept: NDArray[np.bool_]) -> Self:
        return replace(
            self, students=self.students[kept], resources=self.resources[kept], settings=self.settings[:, kept]
        )

    @property
    def ages(self) -> Ints:
        """How many uses the same student has after each."""
        return np.searchsorted(self.students, self.students, side="right") - np.arange(len(self.students)) - 1


def with_use(graph: Graph, uses: Uses, least: int = 1) -> Graph:
    """No edge, weight or score rests on fewer than `least` students."""
    size = len(graph.names)
    users = np.bincount(uses.resources, minlength=size).astype(np.float32)
    users[users < least] = 0
    listed = users[: graph.resources]
    relations, shares = np.where(listed, POPULAR, LISTS), (listed + 0.1) / (listed + 0.1).sum()
    edges = [graph.edges, Edges.of(graph.catalogue, relations, np.arange(graph.resources), shares, listed)]
    links = {"graph": _spreading(graph)}
    if not users.any():
        return replace(graph, edges=Edges.joined(edges), links=links)

    per_user = diags_array(1 / (users + _DOUBT))
    together, regression = _together(uses.where(uses.ages < _PAIRED_PER_STUDENT), size, least)
    links["together"], links["regression"] = per_user @ together, regression
    by_chance = (users + 1) / users.sum() * together.sum() / users.sum()
    # To keep it sparse, what is the same along a row is left for `lifts_of` to take off.
    links["lift"] = (together @ diags_array(1 / (LIFT_DOUBT * by_chance).clip(1e-9))).log1p().sorted_indices()
    # Where the regression leaves a resource out, its plain shares still give it edges.
    edges.append(_edges(USED_WITH, regression.maximum(0) + links["together"] / 20, together))
    if uses.is_ordered:
        steps = [_later(uses, gap, size) for gap in range(1, len(_SOON) + 1)]
        following = _at_least(sum(steps), least)
        soon = sum(weight * step for weight, step in zip(_SOON, steps, strict=True)) * (following > 0)
        links["next"] = strongest(per_user @ _at_least(steps[0], least))
        links["soon"], links["earlier"] = strongest(per_user @ soon), strongest(per_user @ soon.T)
        edges.append(_edges(FOLLOWED_BY, _ORDER_WEIGHT * (links["next"] + links["soon"] / 5), following))
    if uses.settings.size:
        within = _at_least(_counted(uses.settings.ravel(), np.tile(uses.resources, len(uses.settings)), size), least)
        links["setting"] = strongest(diags_array(1 / (within.sum(axis=1) + _DOUBT)) @ within)
        edges.append(_edges(POPULAR, links["setting"], within))
    links = {name: link.tocsr().astype(np.float32) for name, link in links.items()}
    return replace(graph, edges=Edges.joined(edges), links=links)


def ease(gram: Floats, ridge: float) -> Floats:
    """Steck's EASE: each resource regressed on all the others, from the counts of students who used both."""
    inverse = np.linalg.inv(gram + ridge * np.eye(len(gram), dtype=np.float32))
    weights: Floats = (inverse / -np.diag(inverse)).astype(np.float32)
    np.fill_diagonal(weights, 0)
    return weights


def _together(uses: Uses, size: int, least: int) -> tuple[csr_array, csr_array]:
    """How many students used both of two resources, and EASE's weights among the most used."""
    used = csr_array((np.ones(len(uses.students), np.float32), (uses.students, uses.resources)))
    used.resize((used.shape[0], size))
    users, by_resource, blocks = used.sum(axis=0), used.T.tocsr(), []
    allowed = _allowance(np.count_nonzero(users))
    for start in range(0, int(uses.resources.max()) + 1, _ROWS_AT_ONCE):
        block = strongest(by_resource[start : start + _ROWS_AT_ONCE] @ used, allowed).tocoo()
        blocks.append((block.row + start, block.col, block.data))
    rows, columns, counts = map(np.concatenate, zip(*blocks, strict=True))
    together = _at_least(_counted(rows, columns, size, counts * (rows != columns)), least)

    most = np.clip(len(uses.students) // _USES_PER_REGRESSED, *_REGRESSED)
    common = np.argsort(-users, kind="stable")[: min(most, np.count_nonzero(users >= max(2, least)))]
    weights = ease((by_resource[common] @ used[:, common]).toarray(), _RIDGE)
    among = strongest(csr_array(weights)).tocoo()
    regression = _counted(common[among.row], common[among.col], size, among.data)
    return together, regression if least == 1 else regression * (together > 0)


def _later(uses: Uses, gap: int, size: int) -> csr_array:
    is_same = uses.students[gap:] == uses.students[:-gap]
    return _counted(uses.resources[:-gap][is_same], uses.resources[gap:][is_same], size)


def _spreading(graph: Graph) -> csr_array:
    """The graph's own edges, scaled so that a node with many neighbours says little about each."""
    adjacent = _counted(graph.edges.heads, graph.edges.tails, len(graph.names)).minimum(1)
    scale = diags_array((1 / np.sqrt(graph.degrees.clip(1))).astype(np.float32))
    return strongest(scale @ adjacent @ scale)


def _counted(rows: Ints, columns: Ints, size: int, amounts: ArrayLike = 1) -> csr_array:
    return csr_array((np.broadcast_to(amounts, len(rows)).astype(np.float32), (rows, columns)), shape=(size, size))


def _at_least(counts: csr_array, least: int) -> csr_array:
    return counts * (counts >= least)


def strongest(matrix: csr_array, most: int | None = None) -> csr_array:
    """Of each row."""
    matrix = matrix.tocsr(copy=True)
    most = most or _allowance(np.count_nonzero(np.diff(matrix.indptr)))
    for row in np.flatnonzero(np.diff(matrix.indptr) > most):
        values = matrix.data[matrix.indptr[row] : matrix.indptr[row + 1]]
        values[np.argpartition(-np.abs(values), most)[most:]] = 0
    matrix.eliminate_zeros()
    # A copy, so that the room of what was dropped is given back.
    return matrix.copy()


def _allowance(nodes: int | np.integer) -> int:
    return int(np.clip(_LINKS_IN_ALL / max(1, nodes), *_LINKS_PER_NODE))


def _edges(relation: int, weights: csr_array, counts: csr_array) -> Edges:
    """Only where some students really stand behind one."""
    kept = strongest(weights * (counts > 0), min(_EDGES_PER_NODE, _allowance(weights.shape[0]) // 2)).tocoo()
    return Edges.of(kept.row, relation, kept.col, kept.data, counts[kept.row, kept.col] if kept.nnz else 0)
