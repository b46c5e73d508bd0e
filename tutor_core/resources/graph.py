"""A knowledge graph as arrays. Nodes are numbered with the resources first, and then the catalogue's own node."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array

Ints = NDArray[np.intp]
Floats = NDArray[np.float32]

# Every graph's relations begin with these.
COMMON_RELATIONS = ("used", "browses", "lists", "popular", "often used with", "often followed by")
USED, BROWSES, LISTS, POPULAR, USED_WITH, FOLLOWED_BY = range(len(COMMON_RELATIONS))


class Edges(NamedTuple):
    heads: Ints
    relations: Ints
    tails: Ints
    weights: Floats
    """An untrained walk takes each in proportion to this."""
    counts: Floats
    """How many students stand behind each, if it comes from use."""

    @classmethod
    def of(
        cls, heads: ArrayLike, relations: ArrayLike, tails: ArrayLike, weights: ArrayLike, counts: ArrayLike = 0
    ) -> Self:
        whole = (np.asarray(each, np.intp) for each in (heads, relations, tails))
        return cls._make(np.broadcast_arrays(*whole, np.asarray(weights, np.float32), np.asarray(counts, np.float32)))

    @classmethod
    def joined(cls, parts: Iterable["Edges"]) -> Self:
        return cls._make(map(np.concatenate, zip(*parts, strict=True)))

    def at(self, places: ArrayLike) -> "Edges":
        return Edges._make(column[np.asarray(places)] for column in self)


@dataclass(frozen=True, eq=False)
class Graph:
    names: tuple[str, ...]
    resources: int
    """How many of the nodes are resources."""
    relations: tuple[str, ...]
    edges: Edges
    links: Mapping[str, csr_array] = field(default_factory=dict)
    """Node by node, for scores. See `scores.py`."""

    @property
    def catalogue(self) -> int:
        """The node with an edge to every resource."""
        return self.resources

    @cached_property
    def outgoing(self) -> Edges:
        """By head, and heaviest first."""
        return self.edges.at(np.lexsort((-self.edges.weights, self.edges.heads)))

    @cached_property
    def degrees(self) -> Ints:
        return np.bincount(self.edges.heads, minlength=len(self.names))

    @cached_property
    def offsets(self) -> Ints:
        """Where each node's edges begin in `outgoing`."""
        return np.cumsum(self.degrees) - self.degrees

    @cached_property
    def users(self) -> Floats:
        users = np.zeros(len(self.names), np.float32)
        listed = self.edges.at(self.edges.heads == self.catalogue)
        users[listed.tails] = listed.counts
        return users

    @cached_property
    def traits(self) -> Floats:
        """For the networks, a row each: whether a node is a resource, its degree, and its number of users."""
        is_resource = np.arange(len(self.names)) < self.resources
        return np.array([is_resource, np.log1p(self.degrees) / 4, np.log1p(self.users) / 3], np.float32)
