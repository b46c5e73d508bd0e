"""The policy, value and ranking networks. The same lines run on numpy's arrays to serve and on torch's to train."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from tutor_core.resources.graph import Floats

Array = Any
Weights = Mapping[str, Array]
EMBEDDINGS = ("transe", "deepwalk")


@dataclass(frozen=True, eq=False)
class Policy:
    """With nothing in it, a walk follows the edges' own weights, and resources rank by its chance of ending on them."""

    vectors: Floats | None = None
    """Embedding by node by dimension."""
    walker: Weights = field(default_factory=dict)
    ranker: Weights = field(default_factory=dict)
    is_papers: bool = False


UNTRAINED = Policy()


class Choice(NamedTuple):
    """What the policy sees at one step of many walks."""

    states: Array
    """Embedding by walk: the vectors of the student, the current node and the history, end to end."""
    slots: Array
    """Each action's place after pruning."""
    relations: Array
    features: Array
    priors: Array
    """Walk by action, as logarithms. Minus infinity where there is no action."""


def policy_and_value(
    weights: Weights, choice: Choice, dropout: Callable[[Array], Array] = lambda values: values
) -> tuple[Array, Array]:
    """Each action's logit, and each state's value. The two heads share two hidden layers for each embedding."""
    shared: Array = sum(
        dropout(_layer(weights, f"{name}2", dropout(_layer(weights, f"{name}1", state))))
        for name, state in zip(EMBEDDINGS, choice.states, strict=True)
    )
    logits = choice.priors + (shared @ weights["policy"])[:, choice.slots]
    if "edge" in weights:
        context = weights["relation"][choice.relations] + (shared @ weights["context"])[:, None]
        logits = logits + (choice.features @ weights["edge"] + context).clip(min=0) @ weights["edge_out"]
    return logits, shared @ weights["value"]


def rank_shift(weights: Weights, features: Array) -> Array:
    """What the ranker adds to each candidate's prior."""
    return _layer(weights, "rank2", _layer(weights, "rank1", features)) @ weights["rank_out"]


def softmax(logits: Floats) -> Floats:
    """A row with no action comes to nothing."""
    powers = np.exp(logits - logits.max(axis=1, keepdims=True).clip(-1e30))
    chances: Floats = powers / powers.sum(axis=1, keepdims=True).clip(1e-30)
    return chances


def _layer(weights: Weights, name: str, values: Array) -> Array:
    return (values @ weights[name] + weights[f"{name}_bias"]).clip(min=0)
