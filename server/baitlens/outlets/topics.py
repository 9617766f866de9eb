"""Tells an English article's topic from its words."""

from baitlens.language import language_of
from baitlens.runtime import ModelFolder
from baitlens.word_bags import Bag, bag_of, linear_scores, words_of

_CHARACTERS_READ = 3_000


def topic_bag(title: str, body: str) -> Bag:
    opening = words_of(f"{title} {body[:300]}")
    return bag_of([*words_of(body[:_CHARACTERS_READ]), *(f"^{word}" for word in opening)])


class Topics:
    def __init__(self, folder: ModelFolder) -> None:
        self._names = folder.config["topics"]
        self._weights = folder.arrays("words")["weights"]

    def of(self, title: str, body: str | None) -> str | None:
        """None for a bare title, and for other languages."""
        if not body or language_of(body) != "en":
            return None
        return self._names[linear_scores(topic_bag(title, body), self._weights).argmax()]
