"""The decision process: states, pruned actions and the paper's reward, for many students at once.

A walk starts at the student, never returns to a node, and ends on the first unseen resource that it comes to.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tutor_core.resources.graph import Edges, Floats, Graph, Ints
from tutor_core.resources.network import EMBEDDINGS, Choice, Policy, policy_and_value, softmax
from tutor_core.resources.scores import SCORES, Scores
from tutor_core.resources.seeker import Seeker

MOST_HOPS = 3
NODE_FEATURES = len(SCORES) + len(EMBEDDINGS) + 4
EDGE_FEATURES = NODE_FEATURES + 2
_CELLS_AT_ONCE = 4_000_000


class Reach(NamedTuple):
    actions: int = 48
    """The paper's alpha: how many edges are left after pruning."""
    scanned: int = 128
    """How many of a node's heaviest edges are scored for pruning."""
    beam: tuple[int, ...] = (12, 6)
    """How many of a student's unfinished walks go on after each hop."""
    candidates: int = 50


PAPERS_REACH = Reach(scanned=512, beam=(12, 25))


class Walks(NamedTuple):
    """All of one length."""

    who: Ints
    relations: Ints
    nodes: Ints
    chances: Floats

    def at(self, places: Ints) -> "Walks":
        return Walks._make(column[places] for column in self)

    def after(self, actions: Edges, chances: Floats, rows: Ints, columns: Ints) -> "Walks":
        return Walks(
            self.who[rows],
            np.column_stack([self.relations[rows], actions.relations[rows, columns]]),
            np.column_stack([self.nodes[rows], actions.tails[rows, columns]]),
            self.chances[rows] * chances[rows, columns],
        )


def in_batches(count: int, graph: Graph, most: int = 256) -> Iterator[slice]:
    """So that a party's tables stay small, however large the graph."""
    size = max(1, min(most, _CELLS_AT_ONCE // len(graph.names)))
    return (slice(start, start + size) for start in range(0, count, size))


class Party:
    """Students who walk together, with what each of them makes of every node."""

    def __init__(self, graph: Graph, policy: Policy, seekers: Sequence[Seeker], reach: Reach) -> None:
        self.graph, self.policy, self.seekers, self.reach = graph, policy, seekers, reach
        starts = np.zeros((len(seekers), max(1, *(len(seeker.starts) for seeker in seekers)), 4))
        self.suits = np.ones((len(seekers), len(graph.names)), np.float32)
        for row, suits, seeker in zip(starts, self.suits, seekers, strict=True):
            row[: len(seeker.starts)] = seeker.starts or 0
            if seeker.suits is not None:
                suits[:] = seeker.suits
            suits[seeker.seen] = 0
            if seeker.node is not None:
                suits[seeker.node] = 0
        relations, nodes, weights, seconds = np.moveaxis(starts, 2, 0)
        self.starts = Edges.of(-1, relations, nodes, weights, seconds / 60)

    def setting_out(self, copies: int = 1) -> Walks:
        who = np.repeat(np.arange(len(self.seekers)), copies)
        nowhere = np.zeros((len(who), 0), np.intp)
        return Walks(who, nowhere, nowhere, np.ones(len(who), np.float32))

    def would_end(self, walks: Walks, actions: Edges) -> NDArray[np.bool_]:
        """The first hop ends no walk: it may be to a resource that the student has used."""
        return np.logical_and(actions.tails < self.graph.resources, actions.weights > 0) & bool(walks.nodes.shape[1])

    def beam(self, walks: Walks, actions: Edges, chances: Floats) -> tuple[Ints, Ints]:
        """The rows and columns of the actions that make each student's likeliest unfinished walks."""
        rows, columns = np.nonzero((actions.weights > 0) & ~self.would_end(walks, actions))
        width = (*self.reach.beam, 0)[walks.nodes.shape[1]]
        kept, _ = best_of_each(walks.who[rows], walks.chances[rows] * chances[rows, columns], width)
        return rows[kept], columns[kept]

    def actions(self, walks: Walks) -> Edges:
        """Walk by action, best first. A weight takes in how well its tail suits, and is 0 for no action."""
        who, hops = walks.who[:, None], walks.nodes.shape[1]
        if hops == 0:
            edges = self.starts.at(walks.who)
            tails, weights = edges.tails, edges.weights
        else:
            outgoing, here = self.graph.outgoing, walks.nodes[:, -1:]
            degrees = self.graph.degrees[here]
            columns = np.arange(min(self.reach.scanned, max(1, degrees.max())))
            places = (self.graph.offsets[here] + columns).clip(max=len(outgoing.tails) - 1)
            tails = outgoing.tails[places]
            is_open = (columns < degrees) & ((tails < self.graph.resources) | (hops + 1 < MOST_HOPS))
            for visited in walks.nodes.T:
                is_open &= tails != visited[:, None]
            weights = outgoing.weights[places] * self.suits[who, tails] * is_open
        worth = _log(weights > 0 if self.policy.is_papers else weights)
        if self.policy.vectors is not None:
            worth += self.closeness[who, tails]
        best = np.arange(len(who))[:, None], np.argsort(-worth, axis=1, kind="stable")[:, : self.reach.actions]
        kept = Edges._make(column[best] for column in edges) if hops == 0 else outgoing.at(places[best])
        return kept._replace(weights=weights[best])

    def chances(self, walks: Walks, actions: Edges) -> Floats:
        if not self.policy.walker:
            return softmax(_log(actions.weights))
        return softmax(policy_and_value(self.policy.walker, self.choice(walks, actions))[0])

    def choice(self, walks: Walks, actions: Edges) -> Choice:
        assert self.policy.vectors is not None
        students = self.vectors[:, walks.who]
        passed = self.policy.vectors[:, walks.nodes]
        here = passed[:, :, -1] if walks.nodes.shape[1] else students
        states = np.concatenate([students, here, passed[:, :, :-1].sum(axis=2)], axis=2)
        slots = np.arange(actions.tails.shape[1]).clip(max=Reach().actions - 1)
        if self.policy.is_papers:
            return Choice(states, slots, actions.relations, np.zeros(0, np.float32), _log(actions.weights > 0))
        of_edge = [np.log(actions.weights + 1e-5) / 4 + 1, np.log1p(actions.counts) / 4]
        features = np.concatenate([self.features(walks.who[:, None], actions.tails), of_edge])
        return Choice(states, slots, actions.relations, np.moveaxis(features, 0, 2), _log(actions.weights))

    def features(self, who: Ints, nodes: Ints) -> Floats:
        """`NODE_FEATURES` arrays, each shaped like `nodes`."""
        scores, likeness = self.scores.at(who, nodes), self.likeness[:, who, nodes]
        suits = np.log(self.suits[who, nodes] + 1e-3)[None] / 3
        return np.concatenate([np.arcsinh(scores) / 3, likeness, self.graph.traits.take(nodes, axis=1), suits])

    def rewards(self, who: Ints, nodes: Ints) -> Floats:
        """The paper's: a resource's summed inner products with the student, over the best one's, and at least 0."""
        best = self.closeness[:, : self.graph.resources].max(axis=1).clip(1e-6)
        rewards: Floats = (self.closeness[who, nodes] / best[who]).clip(0) * (nodes < self.graph.resources)
        return rewards

    @cached_property
    def vectors(self) -> Floats:
        """A student who is no node of the graph is the weighted mean of their neighbours, so they need no training."""
        assert self.policy.vectors is not None
        if self.policy.is_papers:
            return self.policy.vectors[:, np.array([seeker.node for seeker in self.seekers])]
        weights = self.starts.weights / self.starts.weights.sum(axis=1, keepdims=True).clip(1e-9)
        vectors: Floats = (self.policy.vectors[:, self.starts.tails] * weights[:, :, None]).sum(axis=2)
        return vectors

    @cached_property
    def likeness(self) -> Floats:
        """Embedding by student by node."""
        assert self.policy.vectors is not None
        return self.vectors @ self.policy.vectors.transpose(0, 2, 1)

    @cached_property
    def closeness(self) -> Floats:
        closeness: Floats = self.likeness.sum(axis=0)
        return closeness

    @cached_property
    def scores(self) -> Scores:
        return Scores(self.graph, self.seekers)


def best_of_each(who: Ints, worth: Floats, most: int) -> tuple[Ints, Ints]:
    """The rows that are among their student's best, and their places there."""
    order = np.lexsort((-worth, who))
    places = np.arange(len(order)) - np.searchsorted(who[order], who[order])
    return order[places < most], places[places < most]


def _log(weights: Floats | NDArray[np.bool_]) -> Floats:
    with np.errstate(divide="ignore"):
        return np.log(weights, dtype=np.float32)
