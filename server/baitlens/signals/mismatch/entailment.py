"""Runs the entailment model over a title and the passages picked for it."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from baitlens.runtime import ModelFolder
from baitlens.signals.mismatch.passages import reading
from baitlens.signals.mismatch.similarity import Comparison

# The first three are in the order of the pretrained model's labels.
CONTRADICTED, SUPPORTED, UNSUPPORTED, TEASER, HEARSAY = range(5)
MOST_TOKENS = 256


class Judgement(NamedTuple):
    misleading: float  # all four are log-odds
    contradicted: float  # as against merely unsupported
    teaser: float
    hearsay: float
    deciding: dict[int, float]  # each sentence read and its chance of deciding, likeliest first


class Entailment:
    def __init__(self, folder: ModelFolder) -> None:
        self._tokenizer, self._session = folder.tokenizer(), folder.session()

    def judge(self, comparison: Comparison, order: Iterable[int], budget: int) -> Judgement:
        read = reading(self._tokenizer, comparison.title, comparison.sentences, order, budget)
        heads, by_token = self._session.run(None, {"tokens": np.array(read.tokens)})
        weights = np.array([by_token[start:end].mean() for start, end in read.bounds])
        chances = np.exp(weights - np.logaddexp.reduce(weights))
        return Judgement(
            float(np.logaddexp(heads[CONTRADICTED], heads[UNSUPPORTED]) - heads[SUPPORTED]),
            float(heads[CONTRADICTED] - heads[UNSUPPORTED]),
            float(heads[TEASER]),
            float(heads[HEARSAY]),
            {read.sentences[index]: float(chances[index]) for index in np.argsort(-chances)},
        )
