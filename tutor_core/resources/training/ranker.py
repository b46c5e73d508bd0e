"""Trains the ranker to put the held-out resource first among those that the policy walked to."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch.nn.functional import cross_entropy

from tutor_core.resources.graph import Floats
from tutor_core.resources.network import Policy, rank_shift
from tutor_core.resources.ranking import RANK_FEATURES, candidates_of
from tutor_core.resources.training.descent import descend, exported, layer
from tutor_core.resources.training.settings import Fold, Settings
from tutor_core.resources.walking import Party, Reach, in_batches

_HIDDEN = (64, 32)
_BATCH, _LEAST_BATCHES = 128, 16


def train_ranker(folds: Sequence[Fold], policy: Policy, settings: Settings) -> dict[str, Floats]:
    features, priors, wanted = (
        torch.from_numpy(np.concatenate(each)) for each in zip(*_lists(folds, policy), strict=True)
    )
    if not len(wanted):
        return {}
    wide, narrow = _HIDDEN
    weights = layer("rank1", RANK_FEATURES, wide) | layer("rank2", wide, narrow) | {"rank_out": torch.zeros(narrow)}
    batches = [
        rows
        for _ in range(settings.rank_epochs)
        for rows in torch.randperm(len(wanted)).chunk(max(_LEAST_BATCHES, len(wanted) // _BATCH))
    ]
    losses = (
        cross_entropy(priors[rows] + rank_shift(weights, features[rows].float()), wanted[rows]) for rows in batches
    )
    descend(weights.values(), losses, len(batches), settings.rank_rate, settings.rank_decay)
    return exported(weights)


def _lists(folds: Sequence[Fold], policy: Policy) -> Iterator[tuple[np.ndarray, ...]]:
    """The candidates' features and priors, and the wanted one's place, wherever the walk reached it."""
    for graph, cases in folds:
        for batch in in_batches(len(cases), graph):
            party = Party(graph, policy, [case.seeker for case in cases[batch]], Reach())
            found = candidates_of(party, with_features=True)
            rows, places = np.nonzero(found.resources == np.array([[case.wanted] for case in cases[batch]]))
            yield found.features[rows].astype(np.float16), found.priors[rows], places
