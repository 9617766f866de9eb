"""The multilingual MiniLM: its first layers for training, and as fused int8 nodes for serving.

Activations get fixed scales, measured on samples. Scales taken from each batch would make a text's
score depend on its batch mates.
"""

from collections.abc import Callable, Iterable
from typing import TypeVar

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from transformers import AutoModel

from model_export.networks.graph import Graph, int8_rows
from model_export.networks.training import array

PRETRAINED = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# Processors without VNNI overflow on products of full-range bytes.
_WEIGHT_LIMIT = 63
_WILD_CHANNELS = 32
Ranges = dict[nn.Module, tuple[NDArray, NDArray]]
T = TypeVar("T")


def first_layers(layers: int, rows: list[int]) -> nn.Module:
    """The pretrained encoder, cut to these layers and these rows of its vocabulary."""
    bert = AutoModel.from_pretrained(
        PRETRAINED,
        num_hidden_layers=layers,
        add_pooling_layer=False,
        attn_implementation="eager",  # its backward pass is several times faster on a CPU
        attention_probs_dropout_prob=0.0,
        hidden_dropout_prob=0.0,
    )
    # Frozen word vectors stay aligned across languages, also those without training texts.
    words = bert.embeddings.word_embeddings.weight[rows]
    bert.embeddings.word_embeddings = nn.Embedding.from_pretrained(words)
    return bert


def input_ranges(bert: nn.Module, run: Callable[[T], object], batches: Iterable[T]) -> Ranges:
    """The lowest and highest value of each channel that enters each linear layer."""
    ranges: Ranges = {}

    def record(module: nn.Module, inputs: tuple[Tensor]) -> None:
        values = array(inputs[0].flatten(0, -2))
        low, high = ranges.get(module, (0, 0))
        ranges[module] = np.minimum(low, values.min(0)), np.maximum(high, values.max(0))

    linears = [module for module in bert.modules() if isinstance(module, nn.Linear)]
    hooks = [module.register_forward_pre_hook(record) for module in linears]
    with torch.no_grad():
        for batch in batches:
            run(batch)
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
    total, parameters = graph.node("Sum", *terms), map(array, (norm.weight, norm.bias))
    return graph.node("LayerNormalization", total, *parameters, epsilon=norm.eps)


def _added(graph: Graph, projected: str, skipped: str, output: nn.Module) -> str:
    return _normalized(graph, output.LayerNorm, projected, skipped, array(output.dense.bias))


def _attention(graph: Graph, states: str, attention: nn.Module, ranges: Ranges) -> str:
    own, merge = attention.self, attention.output.dense
    linears = own.query, own.key, own.value
    weight = array(torch.cat([linear.weight for linear in linears]))
    bias = array(torch.cat([linear.bias for linear in linears]))
    q = _quantized(graph, states, weight, ranges[own.query])
    context = graph.node(
        "QAttention",
        *(q["input"], q["weight"], bias, q["step"], q["scales"], "lengths", q["zero"]),
        num_heads=own.num_attention_heads,
    )
    merged = _product(graph, context, array(merge.weight), ranges[merge])
    return _added(graph, merged, states, attention.output)


def _feed_forward(graph: Graph, states: str, layer: nn.Module, ranges: Ranges) -> str:
    """The wildest channels stay in floats: one scale for all would round the others away."""
    widen, narrow = layer.intermediate.dense, layer.output.dense
    low, high = ranges[narrow]
    order = np.argsort(high * np.abs(array(narrow.weight)).max(0))
    tame, wild = order[:-_WILD_CHANNELS], order[-_WILD_CHANNELS:]

    def widened(channels: NDArray) -> str:
        product = _product(graph, states, array(widen.weight)[channels], ranges[widen])
        return graph.node("BiasGelu", product, array(widen.bias)[channels])

    weight = array(narrow.weight)
    narrowed = graph.node(
        "Add",
        _product(graph, widened(tame), weight[:, tame], (low[tame], high[tame])),
        graph.node("MatMul", widened(wild), weight[:, wild].T),
    )
    return _added(graph, narrowed, states, layer.output)


def layer_states(
    graph: Graph, bert: nn.Module, ranges: Ranges, longest: int, *added: str
) -> list[str]:
    """The states before the first layer and after each, from the inputs `tokens` and `lengths`."""
    tables, length = bert.embeddings, graph.node("Shape", "tokens", start=1)
    places = tables.position_embeddings.weight[:longest] + tables.token_type_embeddings.weight[0]
    context = graph.node("Sum", *added, graph.node("Slice", array(places), [0], length, [0]))
    words = graph.embedding("tokens", array(tables.word_embeddings.weight))
    states = [_normalized(graph, tables.LayerNorm, words, context)]
    for layer in bert.encoder.layer:
        attended = _attention(graph, states[-1], layer.attention, ranges)
        states.append(_feed_forward(graph, attended, layer, ranges))
    return states
