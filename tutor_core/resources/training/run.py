"""A training run from top to bottom, and its trial on held-out students."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
import torch

from tutor_core.resources.graph import Graph
from tutor_core.resources.network import Policy
from tutor_core.resources.seeker import Case, Seeker
from tutor_core.resources.training.embeddings import embed
from tutor_core.resources.training.ranker import train_ranker
from tutor_core.resources.training.settings import DEFAULT, PAPERS, Fold, Settings
from tutor_core.resources.training.walker import train_walker
from tutor_core.resources.usage import Uses, with_use

# An edge with fewer students behind it would let the embeddings remember single uses, which are then held out.
_EMBEDDED_FROM = 5


def train(
    graph: Graph, uses: Uses, cases: Sequence[Case], seed: int, least: int = 1, settings: Settings = DEFAULT
) -> Policy:
    """`graph` is without any use. The policy is for `with_use(graph, uses, least)`."""
    with _seeded(seed) as rng:
        edges = with_use(graph, uses, max(least, _EMBEDDED_FROM)).edges
        common = replace(graph, edges=edges.at(edges.heads != graph.catalogue))
        policy = Policy(embed(common, settings.dimensions, settings.embedding_steps, rng))
        folds = [
            Fold(with_use(graph, uses.where(uses.students % settings.folds != number), least), own)
            for number in range(settings.folds)
            if (own := [case for case in cases if case.student % settings.folds == number])
        ]
        if settings.walk_steps:
            policy = replace(policy, walker=train_walker(folds, policy, settings, rng))
        return replace(policy, ranker=train_ranker(folds, policy, settings)) if settings.rank_epochs else policy


def train_papers(graph: Graph, seekers: Sequence[Seeker], seed: int, settings: Settings = PAPERS) -> Policy:
    """`graph` has the students as nodes. Nothing is held out: the reward is the embeddings' own."""
    with _seeded(seed) as rng:
        cases = [Case(student, seeker, wanted=-1) for student, seeker in enumerate(seekers)]
        students = [seeker.node for seeker in seekers if seeker.node is not None]
        own = replace(graph, edges=graph.edges.at(graph.edges.heads != graph.catalogue))
        policy = Policy(embed(own, settings.dimensions, settings.embedding_steps, rng, students), is_papers=True)
        return replace(policy, walker=train_walker([Fold(graph, cases)], policy, settings, rng))


@contextmanager
def _seeded(seed: int) -> Iterator[np.random.Generator]:
    """On one thread, as sums on several come out differently from run to run."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(seed)
            yield np.random.default_rng(seed)
    finally:
        torch.set_num_threads(threads)
