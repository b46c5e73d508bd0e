"""The parts from which a transformer's weights become an 8-bit ONNX graph, so that running it needs no torch."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper

FUSED = "com.microsoft"
# Seven bits, because full 8-bit products overflow on x86 processors without VNNI.
_LARGEST_WEIGHT = 63


def session_for(graph: bytes | Path) -> Any:
    """Students are served side by side, so threads within one text would only fight over the cores."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = False
    # The fused operator is not vectorised, and makes the whole model a quarter slower.
    unfused = ["SkipLayerNormFusion"]
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"], disabled_optimizers=unfused)


class GraphBuilder:
    """A method that adds to the graph returns the name of its result. `file` is an open safetensors file."""

    def __init__(self, file: Any, epsilon: float) -> None:
        self._file, self._epsilon = file, epsilon
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []

    def serialised(self, inputs: Sequence[ValueInfoProto], *results: str) -> bytes:
        outputs = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in results]
        graph = helper.make_graph(self._nodes, "transformer", inputs, outputs, self._constants)
        operators = [helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)]
        return bytes(helper.make_model(graph, opset_imports=operators, ir_version=8).SerializeToString())

    def after_attention(self, attended: str, state: str, layer: str) -> str:
        """The rest of a layer, which BERT and its kin share."""
        output = f"{layer}.attention.output"
        state = self.add_and_normalise(self.dense(attended, f"{output}.dense"), state, output)
        widened = self.node("Gelu", self.dense(state, f"{layer}.intermediate.dense"), domain=FUSED)
        return self.add_and_normalise(self.dense(widened, f"{layer}.output.dense"), state, f"{layer}.output")

    def first_token(self, state: str) -> str:
        return self.node("Gather", state, self.constant(np.array([0], np.int64)), axis=1)

    def dense(self, state: str, name: str) -> str:
        matrix = self.tensor(f"{name}.weight").T
        scales = (np.abs(matrix).max(axis=0) / _LARGEST_WEIGHT).astype(np.float32)
        rounded, bias = np.rint(matrix / scales).astype(np.int8), self.stored(f"{name}.bias")
        return self.node(
            "DynamicQuantizeMatMul", state, self.constant(rounded), self.constant(scales), "", bias, domain=FUSED
        )

    def add_and_normalise(self, first: str, second: str, name: str) -> str:
        return self.normalise(self.node("Add", first, second), name)

    def normalise(self, state: str, name: str) -> str:
        gain, bias = self.stored(f"{name}.LayerNorm.weight"), self.stored(f"{name}.LayerNorm.bias")
        return self.node("LayerNormalization", state, gain, bias, epsilon=self._epsilon)

    def tensor(self, name: str) -> NDArray[np.float32]:
        return np.asarray(self._file.get_tensor(name), np.float32)

    def stored(self, name: str) -> str:
        return self.constant(self.tensor(name))

    def constant(self, array: NDArray[Any]) -> str:
        self._constants.append(numpy_helper.from_array(array, f"constant{len(self._constants)}"))
        return str(self._constants[-1].name)

    def node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        output = f"value{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output
