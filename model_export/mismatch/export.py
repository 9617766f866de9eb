"""Exports the entailment model as an int8 graph for one input at a time.

Its activations have large outliers, so they are quantized in small blocks as they arrive. One
scale for a whole input loses accuracy.
"""

import logging
import math

import numpy as np
import torch
from torch import Tensor, nn

from baitlens.runtime import open_session
from baitlens.signals.mismatch.entailment import MOST_TOKENS
from baitlens.signals.mismatch.passages import reading
from baitlens.text import plain
from model_export.data import Folders
from model_export.mismatch import examples
from model_export.mismatch.entailment import Judge, english_vocabulary
from model_export.networks.deberta import distance_rows
from model_export.networks.graph import FLOAT, INT64, Graph, int8_rows
from model_export.networks.training import array

log = logging.getLogger(__name__)
_BLOCK = 128
_LARGEST_MEAN_ERROR = 0.03


class _Writer:
    def __init__(self, judge: Judge) -> None:
        self.graph = graph = Graph()
        self.heads, self.width = judge.encoder.heads, judge.encoder.width
        self.tokens = graph.input("tokens", INT64, ["length"])
        self.length = length = graph.node("Shape", self.tokens)
        self.last = graph.node("Sub", length, [1])
        self.window = (
            graph.node("Sub", [MOST_TOKENS], length),
            graph.node("Add", [MOST_TOKENS], length),
        )
        row = graph.node("Add", length, self.last)
        self.skewed_shape = graph.node("Concat", [self.heads], length, row, axis=0)
        self.positions = judge.encoder.model.encoder.get_rel_embedding()[distance_rows(MOST_TOKENS)]

    def product(self, source: str, linear: nn.Linear, scale: float = 1) -> str:
        outputs, inputs = linear.weight.shape
        blocks, scales = int8_rows(array(linear.weight * scale).reshape(-1, _BLOCK))
        unsigned = (blocks.astype(np.int16) + 128).astype(np.uint8).reshape(outputs, -1, _BLOCK)
        sizes = {"K": inputs, "N": outputs, "bits": 8, "block_size": _BLOCK}
        bias = array(linear.bias * scale)
        return self.graph.node(
            "MatMulNBits", source, unsigned, scales, "", "", bias, accuracy_level=4, **sizes
        )

    def by_head(self, flat: str) -> str:
        split = self.graph.node("Reshape", flat, [-1, self.heads, self.width // self.heads])
        return self.graph.node("Transpose", split, perm=[1, 0, 2])

    def by_distance(self, content: str, table: Tensor) -> str:
        """Scores of content against each distance, shifted into a square as in training."""
        node = self.graph.node
        rows, scales = int8_rows(array(table.T))
        whole = node("Mul", node("Cast", rows, to=FLOAT), scales[:, None])
        whole = node("Reshape", whole, [self.heads, -1, 2 * MOST_TOKENS])
        scores = node("MatMul", content, node("Slice", whole, *self.window, [2]))
        shifted = node("Slice", node("Flatten", scores), self.last, [-1], [1])
        return node("Slice", node("Reshape", shifted, self.skewed_shape), [0], self.length, [2])

    def attention(self, states: str, own: nn.Module) -> str:
        node, scale = self.graph.node, 1 / math.sqrt(3 * self.width / self.heads)
        query = self.by_head(self.product(states, own.query_proj, scale))
        key = self.by_head(self.product(states, own.key_proj))
        value = self.by_head(self.product(states, own.value_proj))
        from_key = self.by_distance(key, own.query_proj(self.positions) * scale)
        scores = node(
            "Sum",
            node("MatMul", query, node("Transpose", key, perm=[0, 2, 1])),
            self.by_distance(query, own.key_proj(self.positions.flip(0).roll(-1, 0))),
            node("Transpose", from_key, perm=[0, 2, 1]),
        )
        context = node("Transpose", node("MatMul", node("Softmax", scores), value), perm=[1, 0, 2])
        return node("Reshape", context, [-1, self.width])

    def normalized(self, source: str, norm: nn.LayerNorm) -> str:
        parameters = array(norm.weight), array(norm.bias)
        return self.graph.node("LayerNormalization", source, *parameters, epsilon=norm.eps)

    def added(self, source: str, skipped: str, output: nn.Module) -> str:
        total = self.graph.node("Add", self.product(source, output.dense), skipped)
        return self.normalized(total, output.LayerNorm)

    def exact(self, source: str, linear: nn.Linear) -> str:
        return self.graph.dense(source, array(linear.weight), array(linear.bias))


def _graph(judge: Judge) -> bytes:
    writer, model = _Writer(judge), judge.encoder.model
    graph = writer.graph
    words = graph.embedding(writer.tokens, array(model.embeddings.word_embeddings.weight))
    states = writer.normalized(words, model.embeddings.LayerNorm)
    for layer in model.encoder.layer:
        context = writer.attention(states, layer.attention.self)
        states = writer.added(context, states, layer.attention.output)
        wide = graph.node("Gelu", writer.product(states, layer.intermediate.dense))
        states = writer.added(wide, states, layer.output)
    first = graph.node("Gather", states, [0])
    verdicts = writer.exact(graph.node("Gelu", writer.exact(first, judge.pooler)), judge.verdicts)
    heads = graph.node("Concat", verdicts, writer.exact(first, judge.head_traits), axis=1)
    return graph.serialized(
        heads=graph.node("Squeeze", heads, [0]), deciding=writer.exact(states, judge.head_deciding)
    )


def export(folders: Folders, judge: Judge) -> None:
    tokenizer, _ = english_vocabulary(folders)
    graph = _graph(judge)
    session, errors = open_session(graph), []
    for example in examples.some(examples.rewritten(folders), 20):
        paragraphs = [plain(part) for part in example.body.split("\n\n")]
        tokens = reading(tokenizer, example.title, paragraphs, range(len(paragraphs)), 200).tokens
        exported = torch.tensor(session.run(None, {"tokens": np.array(tokens)})[0])
        with torch.no_grad():
            trained = judge(torch.tensor([tokens]), torch.ones(1, len(tokens), dtype=torch.bool))[0]
        errors.append(float((exported[:3].softmax(0) - trained[0, :3].softmax(0)).abs().max()))
    log.info("export differs by %.4f on average, %.4f at most", np.mean(errors), max(errors))
    if np.mean(errors) > _LARGEST_MEAN_ERROR:
        raise RuntimeError("The exported entailment model disagrees with the trained one.")
    (folders.models / "mismatch" / "model.onnx").write_bytes(graph)
    tokenizer.save(str(folders.models / "mismatch" / "tokenizer.json"), pretty=False)
