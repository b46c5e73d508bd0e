"""The trained Q-network in numpy. One set of weights scores every topic, so it fits a course of any size."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from tutor_core.planning.features import FEATURES

Weights = NDArray[np.float32]
LAYERS = 3


@dataclass(frozen=True, eq=False)
class Network:
    tensors: Mapping[str, Weights]
    """`least` and `most` fence the features, `mean` and `projection` scale and reduce them, and the layers follow."""

    def prepared(self, features: Weights) -> Weights:
        fenced = np.minimum(np.maximum(features, self.tensors["least"]), self.tensors["most"])
        return (fenced - self.tensors["mean"]) @ self.tensors["projection"]

    def scores(self, features: Weights) -> Weights:
        """For each topic and mode, its Q-value less a term that is the same for all."""
        hidden = self.prepared(features)
        for layer in range(LAYERS):
            hidden = hidden @ self.tensors[f"weight{layer}"] + self.tensors[f"bias{layer}"]
            hidden = np.maximum(hidden, 0) if layer < LAYERS - 1 else hidden
        return hidden

    @cached_property
    def saved(self) -> bytes:
        return safetensors.numpy.save({name: np.ascontiguousarray(each) for name, each in self.tensors.items()})

    @cached_property
    def name(self) -> str:
        return f"dqn-{hashlib.blake2b(self.saved, digest_size=4).hexdigest()}"


def load_network(saved: bytes) -> Network:
    return Network(safetensors.numpy.load(saved))


FEATURE_SET = hashlib.blake2b(" ".join(FEATURES).encode(), digest_size=4).hexdigest()
