"""Write the network as ONNX, directly in ONNX Runtime's fused operators."""

from collections.abc import Sequence
from itertools import count, pairwise
from pathlib import Path
from typing import Any

import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from training.sentiment.fitting import Encoded, batches, inputs
from training.sentiment.network import HEADS, LAYERS, WIDTH, Layer, Network
from training.sentiment.quantising import Quantised, quantise

FUSED = "com.microsoft"


class Graph:
    """The layers from depth `start` to `stop`: "input" in, "states" out."""

    def __init__(self, network: Network, quantised: dict[nn.Module, Quantised], start: int, stop: int) -> None:
        self.quantised, self.names = quantised, map("v{}".format, count())
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []
        self.outputs: list[onnx.ValueInfoProto] = []
        self.states = "input" if start else self._positioned(network)
        for layer in network.layers[start:stop]:
            self.states = self._layer(layer, self.states)
        self._output("states", self.states, WIDTH)

    def add_head(self, head: nn.Linear) -> None:
        scores = self._node("Add", self._node("MatMul", self.states, head.weight.T), head.bias)
        self._output("scores", scores, head.out_features)

    def save(self, path: Path) -> None:
        graph = helper.make_graph(self.nodes, path.stem, [_per_piece("input", WIDTH)], self.outputs, self.constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)]
        onnx.save(helper.make_model(graph, opset_imports=versions, ir_version=8), path)

    def _positioned(self, network: Network) -> str:
        length = self._node("Shape", "input", start=1, end=2)
        vectors = self._node("Add", "input", self._node("Slice", network.positions, torch.tensor([0]), length))
        return self._norm(network.norm, vectors)

    def _layer(self, layer: Layer, states: str) -> str:
        query_key_value = self._linear(layer.query_key_value, states, parts=3)
        attended = self._node("MultiHeadAttention", *query_key_value, domain=FUSED, num_heads=HEADS)
        states = self._norm(layer.attention_norm, self._node("Add", states, *self._linear(layer.mix, attended)))
        wide = self._node("Gelu", *self._linear(layer.widen, states), domain=FUSED)
        return self._norm(layer.output_norm, self._node("Add", states, *self._linear(layer.narrow, wide)))

    def _linear(self, linear: nn.Linear, values: str, parts: int = 1) -> list[str]:
        layer, one = self.quantised[linear], torch.tensor(1.0)
        zero = torch.tensor(layer.zero, dtype=torch.uint8)
        values = self._node("QuantizeLinear", self._node("Mul", values, layer.gains), one, zero)
        columns = (tensor.chunk(parts, dim=-1) for tensor in (layer.weights, layer.scales, layer.bias))
        return [
            self._node("MatMulIntegerToFloat", values, weights, one, scales, zero, "", bias, domain=FUSED)
            for weights, scales, bias in zip(*columns, strict=True)
        ]

    def _norm(self, norm: nn.LayerNorm, values: str) -> str:
        return self._node("LayerNormalization", values, norm.weight, norm.bias, epsilon=norm.eps)

    def _node(self, operator: str, *operands: str | Tensor, **attributes: Any) -> str:
        names = [operand if isinstance(operand, str) else self._constant(operand) for operand in operands]
        self.nodes.append(helper.make_node(operator, names, [result := next(self.names)], **attributes))
        return result

    def _constant(self, value: Tensor) -> str:
        self.constants.append(numpy_helper.from_array(value.detach().numpy(), name := next(self.names)))
        return name

    def _output(self, name: str, value: str, width: int) -> None:
        self.nodes.append(helper.make_node("Identity", [value], [name]))
        self.outputs.append(_per_piece(name, width))


def _per_piece(name: str, width: int) -> onnx.ValueInfoProto:
    return helper.make_tensor_value_info(name, TensorProto.FLOAT, ["texts", "pieces", width])


def export_encoder(samples: Sequence[Encoded], path: Path) -> None:
    """The pretrained network as it is."""
    network = Network()
    Graph(network, quantise(network, map(inputs, batches(samples))), 0, LAYERS).save(path)


def export_stages(network: Network, samples: Sequence[Encoded], paths: dict[int, Path]) -> None:
    """One graph up to each depth in `paths`, going on from the one before."""
    quantised = quantise(network, map(inputs, batches(samples)))
    for start, stop in pairwise([0, *paths]):
        graph = Graph(network, quantised, start, stop)
        graph.add_head(network.heads[str(stop)])
        graph.save(paths[stop])
