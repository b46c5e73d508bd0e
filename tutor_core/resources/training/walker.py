"""Trains the walking policy by policy gradient."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
import torch

from tutor_core.resources.graph import Floats, Ints
from tutor_core.resources.network import EMBEDDINGS, Choice, Policy, policy_and_value
from tutor_core.resources.training.descent import Tensors, descend, exported, layer
from tutor_core.resources.training.settings import Fold, Settings
from tutor_core.resources.walking import EDGE_FEATURES, PAPERS_REACH, Party, Reach, in_batches

_HIDDEN = (64, 32)
_EDGE_HIDDEN = 24
_NO_ACTION = -1e4
_LEAST_CHANCE = 1e-4


def train_walker(
    folds: Sequence[Fold], policy: Policy, settings: Settings, rng: np.random.Generator
) -> dict[str, Floats]:
    weights = first_weights(settings, len(folds[0].graph.relations))
    reach = PAPERS_REACH if settings.is_papers else Reach()
    batch = next(in_batches(1, folds[0].graph, settings.students_per_step)).stop
    steps = min(settings.walk_steps, 20 + 4 * sum(len(fold.cases) for fold in folds) // batch)

    def losses() -> Iterator[torch.Tensor]:
        for step in range(steps):
            graph, cases = folds[step % len(folds)]
            drawn = [cases[place] for place in rng.integers(len(cases), size=batch)]
            party = Party(graph, policy, [case.seeker for case in drawn], reach)
            wanted = np.array([case.wanted for case in drawn])
            yield (
                _reinforce(weights, party, settings)
                if policy.is_papers
                else _held_out(weights, party, wanted, settings)
            )

    descend(weights.values(), losses(), steps, settings.walk_rate)
    return exported(weights)


def first_weights(settings: Settings, relations: int) -> Tensors:
    """The heads start at nothing, so that training starts from the untrained walk."""
    wide, narrow = _HIDDEN
    weights = {"policy": torch.zeros(narrow, Reach().actions), "value": torch.zeros(narrow)}
    for name in EMBEDDINGS:
        weights |= layer(f"{name}1", 3 * settings.dimensions, wide) | layer(f"{name}2", wide, narrow)
    if not settings.is_papers:
        weights["edge"] = torch.randn(EDGE_FEATURES, _EDGE_HIDDEN) / EDGE_FEATURES**0.5
        weights["context"], weights["edge_out"] = torch.zeros(narrow, _EDGE_HIDDEN), torch.zeros(_EDGE_HIDDEN)
        weights["relation"] = torch.zeros(relations, _EDGE_HIDDEN)
    return weights


def _reinforce(weights: Tensors, party: Party, settings: Settings) -> torch.Tensor:
    """The paper's: sampled walks, its reward at the end, and the value head as the baseline."""
    walks = party.setting_out(settings.walks_per_student)
    count = len(walks.who)
    under_way, rewards, taken = np.arange(count), np.zeros(count, np.float32), []
    while len(under_way):
        actions = party.actions(walks)
        logs, values = _heads(weights, party.choice(walks, actions), settings)
        rows = np.flatnonzero(actions.weights.any(axis=1))
        columns = torch.multinomial(logs.detach().exp(), 1)[:, 0].numpy()[rows]
        taken.append((under_way[rows], logs[rows, columns], values[rows], -(logs.exp() * logs)[rows].sum(dim=1)))
        rewards[under_way[rows]] = party.rewards(walks.who[rows], actions.tails[rows, columns])
        ends = party.would_end(walks, actions)[rows, columns]
        rewards[under_way[rows[~ends]]] = 0
        walks, under_way = walks.after(actions, actions.weights, rows[~ends], columns[~ends]), under_way[rows[~ends]]
    loss = torch.zeros(())
    for which, log_chances, values, entropy in taken:
        advantages = torch.from_numpy(rewards[which]) - values
        loss = loss + (advantages.square() - log_chances * advantages.detach() - settings.entropy * entropy).sum()
    return loss / count


def _held_out(weights: Tensors, party: Party, wanted: Ints, settings: Settings) -> torch.Tensor:
    """The reward is 1 for ending on the held-out resource, and its expectation is summed over the whole beam.

    The logarithm keeps the policy from staking everything on one resource, which would leave nothing to rank.
    """
    walks, expected = party.setting_out(), torch.zeros(len(wanted))
    so_far = torch.ones(len(wanted))
    while len(walks.who):
        actions = party.actions(walks)
        chances = _heads(weights, party.choice(walks, actions), settings)[0].exp()
        is_hit = party.would_end(walks, actions) & (actions.tails == wanted[walks.who, None])
        hits = so_far * (chances * torch.from_numpy(is_hit)).sum(dim=1)
        expected = expected.index_add(0, torch.from_numpy(walks.who), hits)
        rows, columns = party.beam(walks, actions, chances.detach().numpy())
        walks = walks.after(actions, chances.detach().numpy(), rows, columns)
        so_far = so_far[rows] * chances[rows, columns]
    return -(expected + _LEAST_CHANCE).log().mean()


def _heads(weights: Tensors, choice: Choice, settings: Settings) -> tuple[torch.Tensor, torch.Tensor]:
    """The actions' log chances, and the states' values."""
    tensors = Choice._make(map(torch.from_numpy, choice._replace(priors=choice.priors.clip(_NO_ACTION))))
    logits, values = policy_and_value(weights, tensors, partial(torch.dropout, p=settings.dropout, train=True))
    return logits.log_softmax(dim=1), values
