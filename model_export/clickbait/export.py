"""Exports the title encoder as a fused int8 graph."""

import logging
import random

import numpy as np
import torch

from baitlens.runtime import ModelFolder
from baitlens.title_encoder import BAIT, TitleEncoder
from baitlens.title_tokens import MOST_TOKENS
from model_export.clickbait import examples
from model_export.clickbait.student import Student
from model_export.data import Folders
from model_export.networks import bert
from model_export.networks.graph import FLOAT, INT32, INT64, Graph
from model_export.networks.training import array

log = logging.getLogger(__name__)
# The middle layer still knows a title's topic, which engagement needs; the last knows its style.
_TOPIC_LAYER = 3
_LARGEST_MEAN_ERROR = 0.01


def _graph(student: Student, ranges: bert.Ranges) -> bytes:
    graph = Graph()
    tokens = graph.input("tokens", INT64, ["titles", "length"])
    cases = graph.input("cases", INT64, ["titles", "length"])
    lengths = graph.input("lengths", INT32, ["titles"])
    by_case = graph.node("Gather", array(student.head_cases), cases)
    states = bert.layer_states(graph, student.bert, ranges, MOST_TOKENS, by_case)

    length = graph.node("Shape", tokens, start=1)
    counts = graph.node("Cast", graph.node("Unsqueeze", lengths, [1, 2]), to=FLOAT)
    places = graph.node("Slice", np.arange(MOST_TOKENS, dtype=np.float32), [0], length)
    mask = graph.node("Cast", graph.node("Less", places, counts), to=FLOAT)
    shares = graph.node("Div", mask, counts)
    topic, style = (
        graph.node("Squeeze", graph.node("MatMul", shares, states[index]), [1])
        for index in (_TOPIC_LAYER, -1)
    )
    return graph.serialized(
        heads=graph.dense(style, array(student.head.weight), array(student.head.bias)),
        embedding=graph.node("Concat", topic, style, axis=1),
    )


def export(folders: Folders, student: Student) -> None:
    pool = examples.webis(folders) + examples.rated(folders) + examples.written()
    titles = [example.title for example in random.Random(0).sample(pool, 1000) if example.title]
    measured, compared = titles[:700], titles[700:]
    folder = folders.models / "clickbait"
    folder.mkdir(parents=True, exist_ok=True)
    measured.sort(key=len)
    batches = (measured[start : start + 50] for start in range(0, len(measured), 50))
    ranges = bert.input_ranges(student.bert, student, batches)
    (folder / "model.onnx").write_bytes(_graph(student, ranges))
    student.vocabulary.save(str(folder / "tokenizer.json"), pretty=False)

    exported = [each.heads[BAIT] for each in TitleEncoder(ModelFolder(folder)).run(compared)]
    with torch.no_grad():
        errors = (student(compared)[:, BAIT].sigmoid() - torch.tensor(exported).sigmoid()).abs()
    log.info("export differs by %.4f on average, %.4f at most", errors.mean(), errors.max())
    if errors.mean() > _LARGEST_MEAN_ERROR:
        raise RuntimeError("The exported title encoder disagrees with the trained one.")
