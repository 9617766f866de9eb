"""Does the wording work on the reader's feelings, or argue badly?"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from baitlens.language import language_of
from baitlens.model_store import ModelStore
from baitlens.odds import sigmoid
from baitlens.schema import Item
from baitlens.signals.base import Result, Signal, skipped
from baitlens.signals.manipulation.encoder import LABELS, SentenceEncoder
from baitlens.signals.manipulation.passages import Passage, passages
from baitlens.signals.manipulation.result import ManipulationResult
from baitlens.signals.manipulation.score import pooled, text_bag
from baitlens.word_bags import linear_scores

LANGUAGES = ("en", "uk", "ru")
_MOST_QUOTED = 3


@dataclass(frozen=True)
class Wording:
    text: str


class Manipulation(Signal[Wording]):
    name = "manipulation"
    result = ManipulationResult
    is_costly = reads_articles = True
    has_reasons = False

    def __init__(self, models: ModelStore) -> None:
        super().__init__(models)
        self._encoder = SentenceEncoder(self.folder)
        self._words = self.folder.arrays("words")["weights"]

    def read(self, item: Item) -> Wording:
        return Wording(item.body if item.body and not item.body.isspace() else item.title)

    def judge(self, batch: Sequence[Wording], explain: bool) -> list[Result]:
        texts = [readable(wording.text) for wording in batch]
        scored = iter(self._encoder.log_odds([each for each in texts if isinstance(each, list)]))
        return [self._result(t, next(scored)) if isinstance(t, list) else t for t in texts]

    def quoted(self, result: Result, inputs: Wording) -> Result:
        if "evidence" not in result:
            return result
        return result | {"evidence": [inputs.text[slice(*span)] for span in result["evidence"]]}

    def _result(self, read: list[Passage], sentences: NDArray) -> Result:
        log_odds = self.config["encoder_weights"] * pooled(sentences, self.config["length_slopes"])
        log_odds += linear_scores(text_bag(read), self._words)
        score = round(sigmoid(float(np.logaddexp.reduce(log_odds))), 4)
        flagged = score >= self.config["flag_from"]
        own = [sentence for passage in read for sentence in passage]
        charge = np.logaddexp.reduce(sentences, axis=1)
        distinct = {own[index].text: index for index in np.argsort(charge)}
        strongest = sorted(distinct.values(), key=lambda index: -charge[index])[:_MOST_QUOTED]
        # A flag always has its strongest sentence; the others must be charged in themselves.
        lowest = min(charge.max(), 0) if flagged else 0
        return {
            "status": "ok",
            "score": score,
            "flagged": flagged,
            **{
                label: round(sigmoid(each), 4) for label, each in zip(LABELS, log_odds, strict=True)
            },
            "evidence": [own[index].span for index in strongest if charge[index] >= lowest],
        }


def readable(text: str) -> list[Passage] | Result:
    """The passages to read, or why there are none."""
    language = language_of(text, best_effort=True)
    if language is not None and language not in LANGUAGES:
        return skipped(
            "unsupported_language", "Wording is judged in English, Ukrainian and Russian."
        )
    found = passages(text, language) if language else []
    return found or skipped("too_short", "There are too few of the writer's own words to judge.")
