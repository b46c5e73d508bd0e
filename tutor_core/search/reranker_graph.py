"""The graph of a BERT cross-encoder."""

from pathlib import Path

from onnx import TensorProto, helper
from safetensors import safe_open

from tutor_core.language.graph_builder import FUSED, GraphBuilder

_LAYERS, _HEADS, _EPSILON = 6, 12, 1e-12


def build_graph(weights: Path) -> bytes:
    """A model from one text's `tokens`, `segments` and `positions`, each of shape (1, length), to its score."""
    with safe_open(weights, "numpy") as file:
        return _Builder(file, _EPSILON).model()


class _Builder(GraphBuilder):
    def model(self) -> bytes:
        state = self._embeddings()
        for layer in range(_LAYERS):
            state = self._layer(state, f"bert.encoder.layer.{layer}", is_last=layer == _LAYERS - 1)
        pooled = self.node("Tanh", self.dense(state, "bert.pooler.dense"))
        inputs = [
            helper.make_tensor_value_info(name, TensorProto.INT64, [1, "length"])
            for name in ("tokens", "segments", "positions")
        ]
        return self.serialised(inputs, self.dense(pooled, "classifier"))

    def _embeddings(self) -> str:
        def look_up(table: str, ids: str) -> str:
            rows = self.constant(self.tensor(f"bert.embeddings.{table}_embeddings.weight").astype("f2"))
            return self.node("Cast", self.node("Gather", rows, ids), to=TensorProto.FLOAT)

        placed = self.node("Add", look_up("word", "tokens"), look_up("position", "positions"))
        return self.add_and_normalise(placed, look_up("token_type", "segments"), "bert.embeddings")

    def _layer(self, state: str, name: str, is_last: bool) -> str:
        keys, values = (self.dense(state, f"{name}.attention.self.{part}") for part in ("key", "value"))
        if is_last:
            # The score is read from the first token alone.
            state = self.first_token(state)
        queries = self.dense(state, f"{name}.attention.self.query")
        attended = self.node("MultiHeadAttention", queries, keys, values, domain=FUSED, num_heads=_HEADS)
        return self.after_attention(attended, state, name)
