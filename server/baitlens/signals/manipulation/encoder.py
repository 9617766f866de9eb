"""Scores each sentence in the context of its passage."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from baitlens.runtime import ModelFolder
from baitlens.signals.manipulation.passages import Passage, tokens_of
from baitlens.title_tokens import PAD

LABELS = ("emotional", "argument")
_PASSAGES_A_RUN = 4


class SentenceEncoder:
    def __init__(self, folder: ModelFolder) -> None:
        self._tokenizer, self._session = folder.tokenizer(), folder.session()

    def log_odds(self, texts: Sequence[Sequence[Passage]]) -> list[NDArray[np.float32]]:
        """For each text, a row a sentence and a column a label."""
        inputs = [tokens_of(self._tokenizer, passage) for text in texts for passage in text]
        order = sorted(range(len(inputs)), key=lambda index: len(inputs[index].ids))
        scored = {}
        for start in range(0, len(order), _PASSAGES_A_RUN):
            run = order[start : start + _PASSAGES_A_RUN]
            lengths = np.array([len(inputs[index].ids) for index in run], dtype=np.int32)
            tokens = np.full((len(run), lengths.max()), PAD)
            for row, index in zip(tokens, run, strict=True):
                row[: len(inputs[index].ids)] = inputs[index].ids
            by_token = self._session.run(None, {"tokens": tokens, "lengths": lengths})[0]
            for row, index in zip(by_token, run, strict=True):
                scored[index] = [row[first:last].mean(0) for first, last in inputs[index].bounds]
        in_order = (scored[index] for index in range(len(inputs)))
        return [np.array([row for _ in text for row in next(in_order)]) for text in texts]
