"""The ways to make a recommender for a data set. Those that train import torch only when they do."""

from collections.abc import Sequence
from typing import NamedTuple

from tutor_core.resources.dataset import Dataset
from tutor_core.resources.graph import Graph
from tutor_core.resources.network import UNTRAINED, Policy
from tutor_core.resources.seeker import Seeker
from tutor_core.resources.training.settings import DEFAULT, Settings
from tutor_core.resources.trial import Trial, are_enough
from tutor_core.resources.usage import with_use


class Recommender(NamedTuple):
    graph: Graph
    policy: Policy
    seekers: Sequence[Seeker]
    remark: str
    """What the user should know of how it came about."""


def untrained(data: Dataset, remark: str = "") -> Recommender:
    return Recommender(with_use(data.graph, data.uses), UNTRAINED, data.seekers(), remark)


def trained(data: Dataset, seed: int, settings: Settings = DEFAULT) -> Recommender:
    """The untrained walk is kept where training does not beat it."""
    cases = data.cases(seed)
    if not are_enough(cases):
        return untrained(data, "There is too little use to train on, so the walk follows the edges' own weights.")
    from tutor_core.resources.training.run import train

    trial = Trial(data.graph, data.uses, cases, seed)
    policy = train(data.graph, trial.uses, trial.training, seed, settings=settings)
    before, after = trial.gains(UNTRAINED), trial.gains(policy)
    figures = trial.summary(after, before)
    if after.mean() <= before.mean():
        return untrained(data, f"{figures} So the walk follows the edges' own weights.")
    return untrained(data, figures)._replace(policy=policy)


def papers(data: Dataset, seed: int) -> Recommender:
    from tutor_core.resources.training.run import train_papers

    graph, seekers = data.papers_graph()
    return Recommender(graph, train_papers(graph, seekers, seed), seekers, "")
