"""Exports the title encoder as a fused int8 graph.

Activations get fixed scales, measured here. Scales taken from each batch would make a title's
score depend on its batch mates.
"""

import logging
import random

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from baitlens.runtime import ModelFolder
from baitlens.title_encoder import BAIT, TitleEncoder
from model_export.clickbait import examples
from model_export.clickbait.student import Student
from model_export.data import Folders
from model_export.networks.graph import FLOAT, INT32, INT64, Graph, int8_rows

log = logging.getLogger(__name__)
# Processors without VNNI overflow on products of full-range bytes.
_WEIGHT_LIMIT = 63
_WILD_CHANNELS = 32
# The middle layer still knows a title's topic, which engagement needs; the last knows its style.
_TOPIC_LAYER = 3
_LARGEST_MEAN_ERROR = 0.01
Ranges = dict[nn.Module, tuple[NDArray, NDArray]]


def _array(tensor: Tensor) -> NDArray:
    return tensor.detach().numpy()


def _input_ranges(student: Student, titles: list[str]) -> Ranges:
    """The lowest and highest value of each channel that enters each linear layer."""
    ranges: Ranges = {}

    def record(module: nn.Module, inputs: tuple[Tensor]) -> None:
        values = _array(inputs[0].flatten(0, -2))
        low, high = ranges.get(module, (0, 0))
        ranges[module] = np.minimum(low, values.min(0)), np.maximum(high, values.max(0))

    linears = [module for module in student.bert.modules() if isinstance(module, nn.Linear)]
    hooks = [module.register_forward_pre_hook(record) for module in linears]
    with torch.no_grad():
        for start in range(0, len(titles), 50):
            student(sorted(titles, key=len)[start : start + 50])
    for hook in hooks:
        hook.remove()
    return ranges


def _quantized(graph: Graph, source: str, weight: NDArray, extent: tuple[NDArray, NDArray]) -> dict:
    """The byte input and weights of a linear layer.

    A few channels are far larger than the rest, so part of each one's range moves to the weights.
    """
    low, high = extent
    spread = np.sqrt(np.maximum(np.maximum(-low, high), 1e-2) / np.abs(weight).max(0))
    lowest, highest = (low / spread).min(), (high / spread).max()
    step = np.float32((highest - lowest) / 255)
    zero = np.uint8(round(-lowest / step))
    rows, scales = int8_rows(weight * spread, _WEIGHT_LIMIT)
    return {
        "input": graph.node("QuantizeLinear", graph.node("Mul", source, 1 / spread), step, zero),
        "step": step,
        "zero": zero,
        "weight": rows.T,
        "scales": scales,
    }


def _product(graph: Graph, source: str, weight: NDArray, extent: tuple[NDArray, NDArray]) -> str:
    q = _quantized(graph, source, weight, extent)
    return graph.node(
        "MatMulIntegerToFloat", q["input"], q["weight"], q["step"], q["scales"], q["zero"]
    )


def _normalized(graph: Graph, norm: nn.LayerNorm, *terms: str | NDArray) -> str:
    # ONNX Runtime's fused SkipLayerNormalization takes five times as long as these two.
    total, parameters = graph.node("Sum", *terms), map(_array, (norm.weight, norm.bias))
    return graph.node("LayerNormalization", total, *parameters, epsilon=norm.eps)


def _added(graph: Graph, projected: str, skipped: str, output: nn.Module) -> str:
    return _normalized(graph, output.LayerNorm, projected, skipped, _array(output.dense.bias))


def _attention(graph: Graph, states: str, attention: nn.Module, ranges: Ranges) -> str:
    own, merge = attention.self, attention.output.dense
    linears = own.query, own.key, own.value
    weight = _array(torch.cat([linear.weight for linear in linears]))
    bias = _array(torch.cat([linear.bias for linear in linears]))
    q = _quantized(graph, states, weight, ranges[own.query])
    context = graph.node(
        "QAttention",
        *(q["input"], q["weight"], bias, q["step"], q["scales"], "lengths", q["zero"]),
        num_heads=own.num_attention_heads,
    )
    merged = _product(graph, context, _array(merge.weight), ranges[merge])
    return _added(graph, merged, states, attention.output)


def _feed_forward(graph: Graph, states: str, layer: nn.Module, ranges: Ranges) -> str:
    """The wildest channels stay in floats: one scale for all would round the others away."""
    widen, narrow = layer.intermediate.dense, layer.output.dense
    low, high = ranges[narrow]
    order = np.argsort(high * np.abs(_array(narrow.weight)).max(0))
    tame, wild = order[:-_WILD_CHANNELS], order[-_WILD_CHANNELS:]

    def widened(channels: NDArray) -> str:
        product = _product(graph, states, _array(widen.weight)[channels], ranges[widen])
        return graph.node("BiasGelu", product, _array(widen.bias)[channels])

    weight = _array(narrow.weight)
    narrowed = graph.node(
        "Add",
        _product(graph, widened(tame), weight[:, tame], (low[tame], high[tame])),
        graph.node("MatMul", widened(wild), weight[:, wild].T),
    )
    return _added(graph, narrowed, states, layer.output)


def _graph(student: Student, ranges: Ranges) -> bytes:
    graph = Graph()
    tokens = graph.input("tokens", INT64, ["titles", "length"])
    cases = graph.input("cases", INT64, ["titles", "length"])
    lengths = graph.input("lengths", INT32, ["titles"])
    tables = student.bert.embeddings
    length = graph.node("Shape", tokens, start=1)
    positions = tables.position_embeddings.weight[:64] + tables.token_type_embeddings.weight[0]
    context = graph.node(
        "Add",
        graph.node("Gather", _array(student.head_cases), cases),
        graph.node("Slice", _array(positions), [0], length, [0]),
    )
    words = graph.embedding(tokens, _array(tables.word_embeddings.weight))
    states = [_normalized(graph, tables.LayerNorm, words, context)]
    for layer in student.bert.encoder.layer:
        attended = _attention(graph, states[-1], layer.attention, ranges)
        states.append(_feed_forward(graph, attended, layer, ranges))

    counts = graph.node("Cast", graph.node("Unsqueeze", lengths, [1, 2]), to=FLOAT)
    places = graph.node("Slice", np.arange(64, dtype=np.float32), [0], length)
    mask = graph.node("Cast", graph.node("Less", places, counts), to=FLOAT)
    shares = graph.node("Div", mask, counts)
    topic, style = (
        graph.node("Squeeze", graph.node("MatMul", shares, states[index]), [1])
        for index in (_TOPIC_LAYER, -1)
    )
    return graph.serialized(
        heads=graph.dense(style, _array(student.head.weight), _array(student.head.bias)),
        embedding=graph.node("Concat", topic, style, axis=1),
    )


def export(folders: Folders, student: Student) -> None:
    pool = examples.webis(folders) + examples.rated(folders) + examples.written()
    titles = [example.title for example in random.Random(0).sample(pool, 1000) if example.title]
    measured, compared = titles[:700], titles[700:]
    folder = folders.models / "clickbait"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "model.onnx").write_bytes(_graph(student, _input_ranges(student, measured)))
    student.vocabulary.save(str(folder / "tokenizer.json"), pretty=False)

    exported = [each.heads[BAIT] for each in TitleEncoder(ModelFolder(folder)).run(compared)]
    with torch.no_grad():
        errors = (student(compared)[:, BAIT].sigmoid() - torch.tensor(exported).sigmoid()).abs()
    log.info("export differs by %.4f on average, %.4f at most", errors.mean(), errors.max())
    if errors.mean() > _LARGEST_MEAN_ERROR:
        raise RuntimeError("The exported title encoder disagrees with the trained one.")
