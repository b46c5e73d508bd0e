"""The search's fitted weights. `scripts/fit_search.py` writes them."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from tutor_core.values import Value

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

Features = dict[str, float]


class Weights(Value):
    """Each maps a feature's name to its log-odds."""

    topic: Features
    promise: Features
    """Which passages are worth reading."""
    passage: Features
    """Which of those that were read answers best."""
    coverage: Features


def weighed(features: Mapping[str, float], weights: Features) -> float:
    return sum(weight * features[name] for name, weight in weights.items())


@cache
def shipped_weights() -> Weights:
    return Weights.model_validate_json(WEIGHTS_FILE.read_text(encoding="utf-8"))
