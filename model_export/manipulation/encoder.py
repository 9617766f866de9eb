"""Fine-tunes the sentence encoder, mostly on labels that speak of a whole text."""

import math
import random
import unicodedata
from dataclasses import dataclass

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from baitlens.signals.manipulation.encoder import LABELS
from baitlens.signals.manipulation.passages import Tokens, passages, tokens_of
from baitlens.text import plain
from baitlens.title_tokens import PAD, UNKNOWN
from model_export.data import Folders
from model_export.manipulation import examples
from model_export.manipulation.examples import Example
from model_export.networks import bert, vocabulary
from model_export.networks.training import fit, log_loss, padded

_LAYERS, _FROZEN_LAYERS = 8, 1
_VOCABULARY = 33_000
_EPOCHS = 3
_PASSAGES_A_LESSON = 4
_TOKENS_A_BATCH = 1_500
_TOKENS_DROPPED = 0.04
_SOURCE_WEIGHTS = {"babe": 1.5, "unlp2025": 2.0, "hyperpartisan": 2.0, "argotario": 0.4,
                   "fallacies": 0.3, "memes": 0.6, "basil": 0.6}  # fmt: skip


@dataclass
class Lesson:
    example: Example
    inputs: list[Tokens]
    marked: list[bool]  # for each sentence

    @property
    def longest(self) -> int:
        return max(len(tokens.ids) for tokens in self.inputs)


class Reader(nn.Module):
    def __init__(self, tokenizer: Tokenizer, rows: list[int]) -> None:
        super().__init__()
        self.tokenizer, self.bert = tokenizer, bert.first_layers(_LAYERS, rows)
        self.bert.embeddings.requires_grad_(False)
        self.bert.encoder.layer[:_FROZEN_LAYERS].requires_grad_(False)
        self.head = nn.Linear(self.bert.config.hidden_size, len(LABELS))
        # A longer text has more room for a marked phrase.
        self.head_length = nn.Parameter(torch.full((len(LABELS),), 0.3))

    def forward(self, tokens: Tensor, mask: Tensor) -> Tensor:
        return self.head(self.bert(tokens, attention_mask=mask).last_hidden_state).float()

    def loss(self, batch: list[Lesson]) -> Tensor:
        tokens, mask = padded([each.ids for lesson in batch for each in lesson.inputs], PAD)
        tokens[(torch.rand(tokens.shape) < _TOKENS_DROPPED) & (tokens > UNKNOWN)] = UNKNOWN
        rows, total = iter(self(tokens, mask).unbind()), torch.zeros(())
        for lesson in batch:
            sentences = [
                row[first:last].mean(0)
                for each, row in zip(lesson.inputs, rows, strict=False)
                for first, last in each.bounds
            ]
            total = total + self._loss_of_one(torch.stack(sentences), lesson)
        return total / len(batch) ** 0.5

    def _loss_of_one(self, sentences: Tensor, lesson: Lesson) -> Tensor:
        example, loss = lesson.example, torch.zeros(())
        whole = sentences.logsumexp(0) + (self.head_length - 1) * math.log(len(sentences))
        for logit, target in (
            (whole[0], example.emotional),
            (whole[1], example.argument),
            (whole.logsumexp(0), example.either),
        ):
            if target is not None:
                loss = loss + log_loss(logit, 0.02 + 0.96 * target)
        if any(lesson.marked) and len(sentences) > 1:
            marked = torch.tensor(lesson.marked, dtype=torch.float32)
            loss = loss + log_loss(sentences.logsumexp(1), marked).mean()
        return _SOURCE_WEIGHTS.get(example.source, 1) * loss


def _is_readable(piece: str) -> bool:
    letters = [unicodedata.name(char, "") for char in piece if char.isalpha()]
    return all(name.startswith(("LATIN", "CYRILLIC")) for name in letters)


def own_vocabulary(folders: Folders) -> tuple[Tokenizer, list[int]]:
    def texts() -> list[str]:
        labelled = examples.everything(folders)
        # Without the repeats, the far larger English news would crowd the other languages out.
        own = [e.text for e in labelled for _ in range(1 if e.language == "en" else 3)]
        news = [row["body"][:1_500] for row in folders.rows("mismatch/articles")[::3]]
        return list(map(plain, own + news))

    saved = folders.work / "manipulation-vocabulary.json"
    return vocabulary.pruned(bert.PRETRAINED, texts, _VOCABULARY, _is_readable, saved)


def lesson_of(example: Example, tokenizer: Tokenizer, rng: random.Random) -> Lesson | None:
    """Of a long text, some passages, among them one that was marked."""
    if not (found := passages(example.text, example.language)):
        return None

    def is_marked(start: int, end: int) -> bool:
        return any(first < end and start < last for first, last in example.marked or ())

    rng.shuffle(found)
    first = max(found, key=lambda passage: any(is_marked(*each.span) for each in passage))
    chosen = [first, *(each for each in found if each is not first)][:_PASSAGES_A_LESSON]
    marked = [is_marked(*sentence.span) for passage in chosen for sentence in passage]
    return Lesson(example, [tokens_of(tokenizer, passage) for passage in chosen], marked)


def _batches(lessons: list[Lesson], rng: random.Random) -> list[list[Lesson]]:
    batches: list[list[Lesson]] = [[]]
    for lesson in sorted(lessons, key=lambda each: each.longest + 4 * rng.random()):
        if sum(len(each.inputs) for each in batches[-1]) * lesson.longest > _TOKENS_A_BATCH:
            batches.append([])
        batches[-1].append(lesson)
    return rng.sample(batches, len(batches))


def train(folders: Folders) -> Reader:
    torch.manual_seed(0)
    rng, reader = random.Random(0), Reader(*own_vocabulary(folders))
    pool = [example for example in examples.everything(folders) if not example.validation]
    batches = []
    for _ in range(_EPOCHS):
        lessons = (lesson_of(example, reader.tokenizer, rng) for example in pool)
        batches += _batches([lesson for lesson in lessons if lesson], rng)
    fit(reader, batches, reader.loss, 7e-5, folders.work / "manipulation.pt")
    return reader
