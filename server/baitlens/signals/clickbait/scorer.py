"""A clean title's log-odds of being bait, before any counts."""

from baitlens.runtime import ModelFolder
from baitlens.title_encoder import EncodedTitle
from baitlens.word_bags import linear_scores, title_bag


class Scorer:
    """News and posts each have their head of the encoder. News adds a model of words."""

    def __init__(self, folder: ModelFolder) -> None:
        self._weights = folder.arrays("scores")

    def log_odds(self, title: str, encoded: EncodedTitle, kind: str) -> float:
        by_words = linear_scores(title_bag(title), self._weights["words"]) if kind == "news" else 0
        return float(linear_scores(encoded.heads, self._weights[kind]) + by_words)
