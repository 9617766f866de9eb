"""A larger English model that scores unlabelled titles for the shipped encoder to learn from."""

import logging
import random

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoTokenizer

from model_export.clickbait import examples
from model_export.data import Folders
from model_export.networks.deberta import Deberta
from model_export.networks.training import batches_by_length, fit, mean_pooled, padded, predict

log = logging.getLogger(__name__)
PRETRAINED = "cross-encoder/nli-deberta-v3-small"
_PAD = 0


class Teacher(nn.Module):
    """Gives a title's clickbait logit and its pull in A/B tests."""

    def __init__(self) -> None:
        super().__init__()
        self.encoder = Deberta(PRETRAINED)
        self.head = nn.Linear(self.encoder.width, 2)
        self.tokenizer = AutoTokenizer.from_pretrained(PRETRAINED)

    def forward(self, tokens: Tensor, mask: Tensor) -> Tensor:
        return self.head(mean_pooled(self.encoder(tokens, mask), mask)).float()

    def tokens(self, titles: list[str]) -> list[list[int]]:
        return self.tokenizer(titles, truncation=True, max_length=48)["input_ids"]

    def judge(self, titles: list[str]) -> tuple[list[float], list[float]]:
        """Each title's score and pull."""
        outputs = predict(self, self.tokens(titles), _PAD)
        return outputs[:, 0].sigmoid().tolist(), outputs[:, 1].tolist()


def train(folders: Folders) -> Teacher:
    torch.manual_seed(0)
    rng = random.Random(0)
    teacher = Teacher()
    webis, rated = examples.webis(folders), examples.rated(folders)
    pairs = examples.headline_tests(folders)

    def length(title: str) -> int:
        return len(teacher.tokens([title])[0])

    def scored(pool: list[examples.Example]) -> list[list]:
        pool = [example for example in pool if not example.validation]
        return batches_by_length(pool, lambda example: length(example.title), 32, rng)

    def loss_of(batch: list) -> Tensor:
        if isinstance(batch[0], tuple):
            titles = [title for pair in batch for title in pair]
            pull = teacher(*padded(teacher.tokens(titles), _PAD))[:, 1]
            return functional.softplus(pull[1::2] - pull[::2]).mean() / 2
        logits = teacher(*padded(teacher.tokens([e.title for e in batch]), _PAD))[:, 0]
        scores = torch.tensor([example.score for example in batch])
        return functional.binary_cross_entropy_with_logits(logits, scores)

    others = scored(rated) + batches_by_length(pairs, lambda p: max(map(length, p)), 16, rng)
    rng.shuffle(others)
    batches: list[list] = []
    for half in (others[::2], others[1::2]):
        epoch = half + scored(webis)
        rng.shuffle(epoch)
        batches += epoch
    fit(teacher, batches, loss_of, 5e-5, folders.work / "clickbait-teacher.pt")

    held_out = [example for example in webis if example.validation]
    scores, _ = teacher.judge([example.title for example in held_out])
    errors = torch.tensor(scores) - torch.tensor([example.score for example in held_out])
    log.info("teacher's Webis MSE on validation rows: %.4f", errors.square().mean())
    return teacher
