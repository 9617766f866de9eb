"""Writes ONNX graphs node by node, which yields fused int8 layers that no exporter does."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import onnx
from numpy.typing import ArrayLike, NDArray
from onnx import TensorProto, helper, numpy_helper

_FUSED = ("BiasGelu", "MatMulIntegerToFloat", "MatMulNBits", "QAttention")
_DOMAINS = dict.fromkeys(_FUSED, "com.microsoft") | {"TreeEnsembleRegressor": "ai.onnx.ml"}
_OPSETS = {"": 20, "com.microsoft": 1, "ai.onnx.ml": 3}
FLOAT, INT32, INT64 = TensorProto.FLOAT, TensorProto.INT32, TensorProto.INT64


def int8_rows(matrix: NDArray, limit: int = 127) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """The matrix as whole numbers within the limit, and each row's scale."""
    scales = np.maximum(np.abs(matrix).max(axis=1), 1e-9) / limit
    return np.round(matrix / scales[:, None]).astype(np.int8), scales.astype(np.float32)


class Graph:
    def __init__(self) -> None:
        self._inputs: list[onnx.ValueInfoProto] = []
        self._constants: list[TensorProto] = []
        self._nodes: list[onnx.NodeProto] = []

    def input(self, name: str, kind: int, shape: Sequence[str | int]) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def constant(self, value: ArrayLike) -> str:
        array = np.asarray(value)
        array = array.astype(np.float32) if array.dtype == np.float64 else array
        self._constants.append(numpy_helper.from_array(array, f"c{len(self._constants)}"))
        return self._constants[-1].name

    def node(self, operator: str, *inputs: str | ArrayLike, **attributes: Any) -> str:
        """Adds a node and returns its output's name. Inputs that are no names become constants."""
        names = [each if isinstance(each, str) else self.constant(each) for each in inputs]
        domain = _DOMAINS.get(operator, "")
        output = f"n{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [output], domain=domain, **attributes))
        return output

    def embedding(self, tokens: str, table: NDArray) -> str:
        rows, scales = int8_rows(table)
        looked_up = self.node("Cast", self.node("Gather", rows, tokens), to=FLOAT)
        return self.node("Mul", looked_up, self.node("Gather", scales[:, None], tokens))

    def dense(self, source: str, weight: NDArray, bias: NDArray) -> str:
        return self.node("Add", self.node("MatMul", source, weight.T), bias)

    def serialized(self, **outputs: str) -> bytes:
        endings = [helper.make_node("Identity", [node], [name]) for name, node in outputs.items()]
        results = [helper.make_tensor_value_info(name, FLOAT, None) for name in outputs]
        graph = helper.make_graph(
            self._nodes + endings, "baitlens", self._inputs, results, self._constants
        )
        opsets = [helper.make_opsetid(*opset) for opset in _OPSETS.items()]
        return helper.make_model(graph, opset_imports=opsets, ir_version=10).SerializeToString()
