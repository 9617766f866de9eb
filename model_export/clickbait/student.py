"""The shipped title encoder: six multilingual layers, and a head for each thing it is asked."""

import json
import random
import unicodedata
from dataclasses import replace

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional

from baitlens.text import plain
from baitlens.title_encoder import (
    BAIT,
    BAIT_CHANNEL,
    DEVICE_COLUMNS,
    DEVICES,
    HEADS,
    NEWS_BAIT,
    PULL,
)
from baitlens.title_tokens import TitleTokenizer, lowered
from model_export.clickbait import examples, teacher
from model_export.clickbait.examples import Example
from model_export.data import Folders
from model_export.networks import bert, vocabulary
from model_export.networks.training import batches_by_length, fit, log_loss, mean_pooled

LAYERS = 6
EPOCHS = 3
# Moving part of the way back to the pretrained weights undoes some overfitting.
_PULLED_BACK = 0.15
_VOCABULARY = 77_000
_SCRIPTS = ("LATIN", "CYRILLIC", "GREEK", "ARABIC", "HEBREW", "DEVANAGARI", "THAI", "HANGUL",
            "CJK", "HIRAGANA", "KATAKANA", "IDEOGRAPHIC")  # fmt: skip
# How much each source of scores teaches the head for posts, and the head for news.
_HEAD_WEIGHTS = {
    "webis": (0.3, 4.0),
    "unlabelled": (0.5, 1.5),
    "news": (1.5, 0.5),
    "youtube": (2.5, 0.3),
    "reddit": (2.5, 0.1),
    "written": (1.5, 1.0),
}


class Student(nn.Module):
    def __init__(self, tokenizer: Tokenizer, rows: list[int]) -> None:
        super().__init__()
        self.vocabulary, self.tokenizer = tokenizer, TitleTokenizer(tokenizer)
        self.bert = bert.first_layers(LAYERS, rows)
        width = self.bert.config.hidden_size
        self.head_cases = nn.Parameter(torch.zeros(3, width))
        self.head = nn.Linear(width, HEADS)
        # Each yes-or-no file draws its own line on the one score: a slope and an offset.
        self.head_links = nn.Parameter(torch.tensor([[2.0, 0.5]] * len(examples.YES_OR_NO)))

    def forward(self, titles: list[str]) -> Tensor:
        tokens, cases, lengths = map(
            torch.from_numpy, self.tokenizer.batch(titles, self.tokenizer.pieces(titles))
        )
        mask = torch.arange(tokens.shape[1]) < lengths[:, None]
        words = self.bert.embeddings.word_embeddings(tokens)
        words = words + functional.embedding(cases, self.head_cases)
        states = self.bert(inputs_embeds=words, attention_mask=mask).last_hidden_state
        return self.head(mean_pooled(states, mask)).float()

    def loss(self, batch: list) -> Tensor:
        if isinstance(batch[0], tuple):
            pull = self([title for pair in batch for title in pair])[:, PULL]
            return functional.softplus(pull[1::2] - pull[::2]).mean() / 2
        outputs = self([example.title for example in batch])
        return sum(map(self._loss_of_one, outputs.unbind(), batch)) / len(batch)

    def _loss_of_one(self, output: Tensor, example: Example) -> Tensor:
        loss = output.new_zeros(())
        if example.score is not None:
            weights = _HEAD_WEIGHTS[example.source.partition("-")[0]]
            loss = (
                loss
                + (log_loss(output[[BAIT, NEWS_BAIT]], example.score) * torch.tensor(weights)).sum()
            )
        if example.device:
            device = DEVICES.index(example.device)
            loss = loss - 0.2 * output[DEVICE_COLUMNS].log_softmax(0)[device]
        if example.pull is not None:
            loss = loss + 0.1 * (output[PULL] - example.pull) ** 2
        if example.label is not None and example.source == examples.BY_CHANNEL:
            loss = loss + 0.4 * log_loss(output[BAIT_CHANNEL], 0.03 + 0.94 * example.label)
        elif example.label is not None:
            slope, offset = self.head_links[examples.YES_OR_NO.index(example.source)]
            both = log_loss(slope * output[[BAIT, NEWS_BAIT]] + offset, example.label)
            loss = loss + 0.2 * both[0] + 0.8 * both[1]
        return loss


def _readable(piece: str) -> bool:
    letters = [unicodedata.name(char, "") for char in piece if char.isalpha()]
    return piece == piece.lower() and all(name.startswith(_SCRIPTS) for name in letters)


def title_vocabulary(folders: Folders) -> tuple[Tokenizer, list[int]]:
    def texts() -> list[str]:
        names = [*examples.YES_OR_NO, examples.BY_CHANNEL, "engagement/youtube"]
        titles = [row["title"] for name in names for row in folders.rows(name)]
        titles += [e.title for e in examples.webis(folders) + examples.unlabelled(folders)]
        titles += [example.title for example in examples.written()] * 3
        return [lowered(plain(title)) for title in titles]

    saved = folders.work / "title-vocabulary.json"
    return vocabulary.pruned(bert.PRETRAINED, texts, _VOCABULARY, _readable, saved)


def taught(folders: Folders) -> list[Example]:
    """The unlabelled titles with the teacher's scores."""
    saved = folders.work / "teacher-scores.json"
    if not saved.exists():
        titles = [example.title for example in examples.unlabelled(folders)]
        saved.write_text(json.dumps([titles, *teacher.train(folders).judge(titles)]))
    return [
        Example(title, "unlabelled", False, score=score, pull=pull)
        for title, score, pull in zip(*json.loads(saved.read_text()), strict=True)
    ]


def _batches(folders: Folders, student: Student) -> list[list]:
    """Human labels are seen three times, model labels twice, and the weakest labels once."""
    rng = random.Random(0)
    thrice = examples.webis(folders)
    for name in examples.YES_OR_NO:
        thrice += examples.labelled(folders, name)
    twice = examples.rated(folders) + examples.written()
    by_teacher, by_channel = taught(folders), examples.labelled(folders, examples.BY_CHANNEL)
    pairs = examples.headline_tests(folders)
    # The teacher's scores come early, so that people's have the last word.
    once_in = [by_teacher[::2], by_teacher[1::2] + by_channel[::2], by_channel[1::2]]

    def length(title: str) -> int:
        return len(student.tokenizer.pieces([title])[0])

    def two_thirds(pool: list, epoch: int) -> list:
        return [each for index, each in enumerate(pool) if index % EPOCHS != epoch]

    batches: list[list] = []
    for epoch in range(EPOCHS):
        titles = [
            replace(example, title=examples.varied(example.title, rng))
            for example in thrice + two_thirds(twice, epoch) + once_in[epoch]
            if example.title and not example.validation
        ]
        mixed: list[list] = [
            *batches_by_length(titles, lambda example: length(example.title), 48, rng),
            *batches_by_length(two_thirds(pairs, epoch), lambda p: max(map(length, p)), 24, rng),
        ]
        rng.shuffle(mixed)
        batches += mixed
    return batches


def train(folders: Folders) -> Student:
    torch.manual_seed(0)
    student = Student(*title_vocabulary(folders))
    checkpoint = folders.work / "clickbait-student.pt"
    pretrained = [parameter.detach().clone() for parameter in student.bert.parameters()]
    fit(student, _batches(folders, student), student.loss, 1.2e-4, checkpoint)
    with torch.no_grad():
        for parameter, start in zip(student.bert.parameters(), pretrained, strict=True):
            parameter.lerp_(start, _PULLED_BACK)
    return student
