"""The graph of a DeBERTa-v3 classifier.

DeBERTa adds no positions to its words. Attention from word i to word j is instead scored by their contents, plus
each one's content against a vector for the distance i - j (He et al., arXiv:2006.03654).
"""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper
from safetensors import safe_open

from tutor_core.language.graph_builder import FUSED, GraphBuilder

# Up to here each distance has a vector of its own. Further ones share them, which is not built.
MOST_TOKENS = 128
_LAYERS, _HEADS, _HEAD_SIZE, _EPSILON = 12, 6, 64, 1e-7
_SCALE = (3 * _HEAD_SIZE) ** -0.5


def build_graph(weights: Path) -> bytes:
    """A model from `graph_inputs` to one logit for each label."""
    with safe_open(weights, "numpy") as file:
        return _Builder(file, _EPSILON).model()


def graph_inputs(weights: Path, tokens: list[int]) -> dict[str, NDArray[np.generic]]:
    """The words' vectors are read from the file each time, since their table is 197 MB."""
    with safe_open(weights, "numpy") as file:
        table = file.get_slice("deberta.embeddings.word_embeddings.weight")
        words = np.concatenate([table[token : token + 1] for token in tokens])
    length = len(tokens)
    places = np.arange(length, dtype=np.int64)
    offsets = np.tile(places[:, None] - places + length - 1, (1, _HEADS, 1, 1))
    distances = np.arange(MOST_TOKENS - length, MOST_TOKENS + length - 1, dtype=np.int64)
    return {"words": words[None], "distances": distances, "offsets": offsets}


class _Builder(GraphBuilder):
    def model(self) -> bytes:
        state, distances = self.normalise("words", "deberta.embeddings"), self._distance_vectors()
        for layer in range(_LAYERS):
            name = f"deberta.encoder.layer.{layer}"
            state = self.after_attention(self._attention(state, distances, f"{name}.attention.self"), state, name)
        pooled = self.node("Gelu", self._exact_dense(self.first_token(state), "pooler.dense"), domain=FUSED)
        inputs = [
            helper.make_tensor_value_info("words", TensorProto.FLOAT, [1, "length", _HEADS * _HEAD_SIZE]),
            # Those that occur in a text of this length, and for each pair of words, which of them is theirs.
            helper.make_tensor_value_info("distances", TensorProto.INT64, ["span"]),
            helper.make_tensor_value_info("offsets", TensorProto.INT64, [1, _HEADS, "length", "length"]),
        ]
        return self.serialised(inputs, self._exact_dense(pooled, "classifier"))

    def _distance_vectors(self) -> NDArray[np.float32]:
        table = self.tensor("deberta.encoder.rel_embeddings.weight")
        rows = table[len(table) // 2 - MOST_TOKENS + 1 : len(table) // 2 + MOST_TOKENS]
        standard = (rows - rows.mean(axis=1, keepdims=True)) / np.sqrt(rows.var(axis=1, keepdims=True) + _EPSILON)
        gain, bias = (self.tensor(f"deberta.encoder.LayerNorm.{part}") for part in ("weight", "bias"))
        return np.asarray(standard * gain + bias, np.float32)

    def _attention(self, state: str, distances: NDArray[np.float32], name: str) -> str:
        queries, keys, values = (self.dense(state, f"{name}.{part}_proj") for part in ("query", "key", "value"))
        as_queries, as_keys = (self._projected(distances, f"{name}.{part}_proj") for part in ("query", "key"))
        from_queries = self._products(self._by_head(queries), as_keys)
        from_keys = self._products(as_queries, self._by_head(keys))
        bias = self.node(
            "Add",
            self.node("GatherElements", from_queries, "offsets", axis=3),
            self.node("GatherElements", from_keys, "offsets", axis=2),
        )
        return self.node(
            "MultiHeadAttention", queries, keys, values, "", "", bias, domain=FUSED, num_heads=_HEADS, scale=_SCALE
        )

    def _projected(self, distances: NDArray[np.float32], name: str) -> str:
        table = (distances @ self.tensor(f"{name}.weight").T + self.tensor(f"{name}.bias")) * _SCALE
        return self._by_head(self.node("Gather", self.constant(table), "distances"))

    def _by_head(self, rows: str) -> str:
        shape = self.constant(np.array([1, -1, _HEADS, _HEAD_SIZE], np.int64))
        return self.node("Transpose", self.node("Reshape", rows, shape), perm=[0, 2, 1, 3])

    def _products(self, queries: str, keys: str) -> str:
        return self.node("FusedMatMul", queries, keys, domain=FUSED, transB=1)

    def _exact_dense(self, state: str, name: str) -> str:
        product = self.node("MatMul", state, self.constant(self.tensor(f"{name}.weight").T))
        return self.node("Add", product, self.stored(f"{name}.bias"))
