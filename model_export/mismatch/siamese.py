"""The Siamese encoder: one vector a token, trained so that a headline lies near its own body.

It has no layers, so it reads a whole article in about the time that tokenizing takes.
"""

import json
import random

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel

from baitlens.runtime import ModelFolder
from baitlens.signals.mismatch.similarity import Siamese, bare
from baitlens.text import plain
from baitlens.title_tokens import END, PAD, START, UNKNOWN
from model_export.clickbait import student
from model_export.data import Folders, fold
from model_export.mismatch import examples
from model_export.networks import bert
from model_export.networks.graph import INT64, Graph
from model_export.networks.training import half_precision

_WIDTH = 80
_EPOCHS = 3
_BATCH = 256
_TEMPERATURE = 0.07


def is_seen(example: examples.Example) -> bool:
    """Three folds stay unseen, so that later stages meet similarities as they are in use."""
    return fold(example.group, 10) > 2


def _pretrained_vectors(rows: list[int]) -> Tensor:
    """Each token as the pretrained multilingual encoder sees it alone, whitened and cut down."""
    encoder = AutoModel.from_pretrained(bert.PRETRAINED)
    sentences = torch.tensor([[START, row, END] for row in rows])
    with torch.no_grad(), half_precision():
        parts = [encoder(part).last_hidden_state.mean(1) for part in sentences.split(1024)]
    directions, spreads, _ = torch.pca_lowrank(torch.cat(parts).float(), _WIDTH, niter=6)
    return functional.normalize(directions * spreads**0.3, dim=1)


def _train(vectors: Tensor, weights: Tensor, pairs: list[tuple[Tensor, Tensor]]) -> Tensor:
    table = nn.Parameter(vectors * weights[:, None])
    optimizer = torch.optim.Adam([table], lr=2e-3, fused=True)

    def encode(texts: tuple[Tensor, ...]) -> Tensor:
        starts = torch.tensor([0, *map(len, texts[:-1])]).cumsum(0)
        return functional.normalize(functional.embedding_bag(torch.cat(texts), table, starts))

    rng = random.Random(0)
    for _ in range(_EPOCHS):
        rng.shuffle(pairs)
        for start in range(0, len(pairs), _BATCH):
            titles, bodies = zip(*pairs[start : start + _BATCH], strict=True)
            cosines = encode(titles) @ encode(bodies).T
            functional.cross_entropy(cosines / _TEMPERATURE, torch.arange(len(titles))).backward()
            optimizer.step()
            optimizer.zero_grad()
    return table.detach()


def train(folders: Folders) -> None:
    torch.manual_seed(0)
    tokenizer, rows = student.title_vocabulary(folders)

    def tokens(text: str) -> Tensor:
        return torch.tensor(tokenizer.encode(bare(plain(text))).ids or [UNKNOWN])

    seen = [example for example in examples.articles(folders) if is_seen(example)]
    pairs = [(tokens(example.title), tokens(example.body[:2_500])) for example in seen]
    table = _train(_pretrained_vectors(rows), _rarity(tokenizer), pairs)
    table[[START, PAD, END, UNKNOWN]] = 0

    graph = Graph()
    vectors = graph.embedding(graph.input("tokens", INT64, ["tokens"]), table.numpy())
    folder = folders.models / "mismatch"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "siamese.onnx").write_bytes(graph.serialized(vectors=vectors))
    tokenizer.save(str(folder / "siamese-tokenizer.json"), pretty=False)


def _rarity(tokenizer: Tokenizer) -> Tensor:
    """A weight from each piece's log-probability: near 0 for "the", 1 for a rare word."""
    pieces = json.loads(tokenizer.to_str())["model"]["vocab"]
    return ((-torch.tensor([score for _, score in pieces]) - 5.5) / 7).clamp(0.03, 1) ** 1.5


def load(folders: Folders) -> Siamese:
    folder = ModelFolder(folders.models / "mismatch")
    return Siamese(folder)
