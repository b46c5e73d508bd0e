"""Turns the weights of a BERT cross-encoder into an 8-bit ONNX graph, so that running it needs no torch."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper
from safetensors import safe_open

_LAYERS, _HEADS, _EPSILON = 6, 12, 1e-12
_FUSED = "com.microsoft"
# Seven bits, because full 8-bit products overflow on x86 processors without VNNI.
_LARGEST_WEIGHT = 63


def build_graph(weights: Path) -> bytes:
    """A model from one text's `tokens`, `segments` and `positions`, each of shape (1, length), to its `score`."""
    with safe_open(weights, "numpy") as file:
        return _Builder(file).model()


class _Builder:
    def __init__(self, file: Any) -> None:
        self._file = file
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []

    def model(self) -> bytes:
        state = self._embeddings()
        for layer in range(_LAYERS):
            state = self._layer(state, f"bert.encoder.layer.{layer}", is_last=layer == _LAYERS - 1)
        pooled = self._node("Tanh", self._dense(state, "bert.pooler.dense"))
        self._nodes.append(helper.make_node("Identity", [self._dense(pooled, "classifier")], ["score"]))
        inputs = [
            helper.make_tensor_value_info(name, TensorProto.INT64, [1, "length"])
            for name in ("tokens", "segments", "positions")
        ]
        output = helper.make_tensor_value_info("score", TensorProto.FLOAT, None)
        graph = helper.make_graph(self._nodes, "reranker", inputs, [output], self._constants)
        operators = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
        return bytes(helper.make_model(graph, opset_imports=operators, ir_version=8).SerializeToString())

    def _embeddings(self) -> str:
        def look_up(table: str, ids: str) -> str:
            rows = self._constant(self._file.get_tensor(f"bert.embeddings.{table}_embeddings.weight").astype("f2"))
            return self._node("Cast", self._node("Gather", rows, ids), to=TensorProto.FLOAT)

        placed = self._node("Add", look_up("word", "tokens"), look_up("position", "positions"))
        return self._add_and_normalise(placed, look_up("token_type", "segments"), "bert.embeddings")

    def _layer(self, state: str, name: str, is_last: bool) -> str:
        keys, values = (self._dense(state, f"{name}.attention.self.{part}") for part in ("key", "value"))
        if is_last:
            # The score is read from the first token alone.
            state = self._node("Gather", state, self._constant(np.array([0], np.int64)), axis=1)
        queries = self._dense(state, f"{name}.attention.self.query")
        attended = self._node("MultiHeadAttention", queries, keys, values, domain=_FUSED, num_heads=_HEADS)
        output = f"{name}.attention.output"
        state = self._add_and_normalise(self._dense(attended, f"{output}.dense"), state, output)
        widened = self._node("Gelu", self._dense(state, f"{name}.intermediate.dense"), domain=_FUSED)
        return self._add_and_normalise(self._dense(widened, f"{name}.output.dense"), state, f"{name}.output")

    def _dense(self, state: str, name: str) -> str:
        matrix = self._file.get_tensor(f"{name}.weight").T
        scales = (np.abs(matrix).max(axis=0) / _LARGEST_WEIGHT).astype(np.float32)
        rounded, bias = np.rint(matrix / scales).astype(np.int8), self._stored(f"{name}.bias")
        return self._node(
            "DynamicQuantizeMatMul", state, self._constant(rounded), self._constant(scales), "", bias, domain=_FUSED
        )

    def _add_and_normalise(self, first: str, second: str, name: str) -> str:
        gain, bias = self._stored(f"{name}.LayerNorm.weight"), self._stored(f"{name}.LayerNorm.bias")
        return self._node("LayerNormalization", self._node("Add", first, second), gain, bias, epsilon=_EPSILON)

    def _stored(self, name: str) -> str:
        return self._constant(self._file.get_tensor(name))

    def _constant(self, array: NDArray[Any]) -> str:
        self._constants.append(numpy_helper.from_array(array, f"constant{len(self._constants)}"))
        return str(self._constants[-1].name)

    def _node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        output = f"value{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output
