"""Exports the sentence encoder as a fused int8 graph."""

import logging
import random

import torch

from baitlens.runtime import ModelFolder
from baitlens.signals.manipulation.encoder import SentenceEncoder
from baitlens.signals.manipulation.passages import MOST_TOKENS, passages, tokens_of
from baitlens.title_tokens import PAD
from model_export.data import Folders
from model_export.manipulation import examples
from model_export.manipulation.encoder import Reader
from model_export.networks import bert
from model_export.networks.graph import INT32, INT64, Graph
from model_export.networks.training import array, padded

log = logging.getLogger(__name__)
_LARGEST_MEAN_ERROR = 0.02


def export(folders: Folders, reader: Reader) -> None:
    sample = random.Random(0).sample(pool := examples.everything(folders), min(len(pool), 400))
    read = [each for example in sample for each in passages(example.text, example.language, 1)]
    measured, compared = read[len(read) // 4 :], read[: len(read) // 4]

    def by_token(ids: list[int]) -> torch.Tensor:
        return reader(*padded([ids], PAD))[0]

    inputs = (tokens_of(reader.tokenizer, passage).ids for passage in measured)
    ranges, graph = bert.input_ranges(reader.bert, by_token, inputs), Graph()
    graph.input("tokens", INT64, ["passages", "length"])
    graph.input("lengths", INT32, ["passages"])
    states = bert.layer_states(graph, reader.bert, ranges, MOST_TOKENS)[-1]
    log_odds = graph.dense(states, array(reader.head.weight), array(reader.head.bias))
    (folder := folders.models / "manipulation").mkdir(parents=True, exist_ok=True)
    (folder / "model.onnx").write_bytes(graph.serialized(log_odds=log_odds))
    reader.tokenizer.save(str(folder / "tokenizer.json"), pretty=False)

    exported = SentenceEncoder(ModelFolder(folder)).log_odds([[passage] for passage in compared])
    errors = []
    for passage, served in zip(compared, exported, strict=True):
        ids, bounds = tokens_of(reader.tokenizer, passage)
        trained = by_token(ids)[slice(*bounds[0])].mean(0).detach()
        errors.append((trained.sigmoid() - torch.tensor(served[0]).sigmoid()).abs().mean())
    log.info("export differs by %.4f on average", mean := sum(errors) / len(errors))
    if mean > _LARGEST_MEAN_ERROR:
        raise RuntimeError("The exported manipulation encoder disagrees with the trained one.")
