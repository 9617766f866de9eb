"""Fine-tunes the entailment model on headlines and the passages that serving would pick."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModelForSequenceClassification

from baitlens.signals.mismatch.entailment import (
    CONTRADICTED,
    HEARSAY,
    SUPPORTED,
    TEASER,
    UNSUPPORTED,
)
from baitlens.signals.mismatch.passages import Reading, by_relevance, opening_first, reading
from baitlens.text import plain
from model_export.data import Folders
from model_export.mismatch import examples, siamese
from model_export.mismatch.examples import CONTRADICTING_KINDS, FAIR_KINDS, Example
from model_export.networks import vocabulary
from model_export.networks.deberta import Deberta
from model_export.networks.training import batches_by_length, fit, log_loss, padded

PRETRAINED = "cross-encoder/nli-deberta-v3-xsmall"
_VOCABULARY = 36_000
_FROZEN_LAYERS = 3
_PAD = 0


@dataclass
class Lesson:
    reading: Reading
    kind: str
    deciding: int | None  # which of the passages


class Judge(nn.Module):
    def __init__(self, rows: list[int]) -> None:
        super().__init__()
        self.encoder = Deberta(PRETRAINED)
        embeddings = self.encoder.model.embeddings
        words = embeddings.word_embeddings.weight[rows]
        embeddings.word_embeddings = nn.Embedding.from_pretrained(words)
        self.encoder.model.encoder.layer[:_FROZEN_LAYERS].requires_grad_(False)
        pretrained = AutoModelForSequenceClassification.from_pretrained(PRETRAINED)
        self.pooler, self.verdicts = pretrained.pooler.dense, pretrained.classifier
        self.head_traits = nn.Linear(self.encoder.width, 2)
        self.head_deciding = nn.Linear(self.encoder.width, 1)

    def forward(self, tokens: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        states = self.encoder(tokens, mask)
        verdicts = self.verdicts(functional.gelu(self.pooler(states[:, 0])))
        heads = torch.cat([verdicts, self.head_traits(states[:, 0])], dim=1)
        return heads.float(), self.head_deciding(states)[..., 0].float()

    def loss(self, batch: list[Lesson]) -> Tensor:
        heads, by_token = self(*padded([lesson.reading.tokens for lesson in batch], _PAD))
        return sum(map(_loss_of_one, heads.unbind(), by_token.unbind(), batch)) / len(batch)


def _loss_of_one(heads: Tensor, by_token: Tensor, lesson: Lesson) -> Tensor:
    kind = lesson.kind
    misleading = torch.logaddexp(heads[CONTRADICTED], heads[UNSUPPORTED]) - heads[SUPPORTED]
    loss = log_loss(misleading, kind not in FAIR_KINDS)
    if kind not in FAIR_KINDS:
        contradicted = heads[CONTRADICTED] - heads[UNSUPPORTED]
        loss = loss + 0.2 * log_loss(contradicted, kind in CONTRADICTING_KINDS)
    if kind not in {"original", "post"}:  # some real titles are teasers, and none is marked
        loss = loss + 0.2 * log_loss(heads[TEASER], kind == "teaser")
    if kind in {"agree", "discuss"}:
        loss = loss + 0.5 * log_loss(heads[HEARSAY], kind == "discuss")
    if lesson.deciding is not None:
        weights = torch.stack([by_token[start:end].mean() for start, end in lesson.reading.bounds])
        loss = loss - (0.7 if kind == "teaser" else 0.2) * weights.log_softmax(0)[lesson.deciding]
    return loss


def english_vocabulary(folders: Folders) -> tuple[Tokenizer, list[int]]:
    def texts() -> list[str]:
        articles = examples.articles(folders)
        titles = [example.title for example in articles + examples.written(folders)]
        return [plain(example.body[:1_200]) for example in articles] + titles * 2

    def is_latin(piece: str) -> bool:
        return max(piece.lstrip("▁") or " ") < "\u2200"

    saved = folders.work / "entailment-vocabulary.json"
    return vocabulary.pruned(PRETRAINED, texts, _VOCABULARY, is_latin, saved)


def _stances(folders: Folders, counts: dict[str, int]) -> list[Example]:
    fnc1 = examples.fnc1(folders)
    return [
        example
        for stance, count in counts.items()
        for example in examples.some([each for each in fnc1 if each.kind == stance], count)
    ]


def broad_pool(folders: Folders) -> list[Example]:
    pool = examples.written(folders) + examples.rewritten(folders) + examples.spoilers(folders) * 2
    pool += examples.exaggerations(folders) + examples.some(examples.posts(folders), 500)
    pool += examples.some(examples.articles(folders), 3_500)
    return pool + _stances(folders, {"agree": 800, "discuss": 1_000, "disagree": 400})


def hard_pool(folders: Folders) -> list[Example]:
    """Subtler faults, against more real headlines, which stray further than written fair ones."""
    written = examples.written(folders)
    pool = examples.subtle(folders) + examples.rewritten(folders) + examples.spoilers(folders)
    pool += examples.some([example for example in written if example.kind == "teaser"], 1_000)
    pool += examples.some([example for example in written if example.kind not in FAIR_KINDS], 3_000)
    pool += examples.some(examples.articles(folders), 9_500)[3_500:]
    pool += examples.some(examples.posts(folders), 300)
    return pool + _stances(folders, {"agree": 1_600, "discuss": 2_600, "disagree": 600})


def _lessons(
    folders: Folders, pool: list[Example], tokenizer: Tokenizer, rng: random.Random
) -> Iterator[Lesson]:
    encoder = siamese.load(folders)
    for example in pool:
        if example.validation:
            continue
        if (comparison := encoder.compare(example.title, example.body, "en")) is None:
            continue
        order, deciding = by_relevance(comparison), None
        # Where the deciding sentence is known, a short input holds it, and trains faster.
        budget = rng.randint(130, 200)
        if example.kind == "teaser" and rng.random() < 0.8:
            order, budget = opening_first(order), rng.randint(170, 256)
        elif example.evidence and rng.random() < 0.75:
            budget = rng.randint(80, 130)
        if example.evidence:
            start, end = example.evidence
            overlaps = [min(end, last) - max(start, first) for first, last in comparison.spans]
            if max(overlaps) <= 0:
                continue
            deciding = overlaps.index(max(overlaps))
            order = [deciding, *order]
        read = reading(tokenizer, example.title, comparison.sentences, order, budget)
        yield Lesson(
            read, example.kind, None if deciding is None else read.sentences.index(deciding)
        )


def teach(folders: Folders, judge: Judge, pool: list[Example], rate: float, stage: str) -> None:
    rng = random.Random(0)
    lessons = list(_lessons(folders, pool, english_vocabulary(folders)[0], rng))
    batches = batches_by_length(lessons, lambda lesson: len(lesson.reading.tokens), 16, rng)
    fit(judge, batches, judge.loss, rate, folders.work / f"entailment-{stage}.pt")


def train(folders: Folders) -> Judge:
    torch.manual_seed(0)
    judge = Judge(english_vocabulary(folders)[1])
    teach(folders, judge, broad_pool(folders), 6e-5, "broad")
    teach(folders, judge, hard_pool(folders), 4e-5, "hard")
    return judge
