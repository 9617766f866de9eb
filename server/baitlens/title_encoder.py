"""The one encoder pass over a title, which clickbait and engagement share."""

import threading
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from baitlens.runtime import ModelFolder
from baitlens.title_tokens import UNKNOWN, TitleTokenizer

DEVICES = ("withholding", "exaggeration", "shock", "promise", "urgency")
# A vague question is sincere from a person and a teaser from an outlet, so each has its head.
BAIT, NEWS_BAIT, BAIT_CHANNEL, PULL = range(4)
DEVICE_COLUMNS = slice(4, 4 + len(DEVICES))
HEADS = DEVICE_COLUMNS.stop
# Small enough that little is padded, large enough to keep the matrix kernels busy.
_TOKENS_A_RUN = 140
_TITLES_REMEMBERED = 2048


class EncodedTitle(NamedTuple):
    heads: NDArray[np.float32]
    embedding: NDArray[np.float32]
    tokens: int
    unknown_tokens: int


def encoder_version(folder: ModelFolder) -> str:
    return folder.digest("model.onnx", "tokenizer.json")


class TitleEncoder:
    def __init__(self, folder: ModelFolder) -> None:
        self.tokenizer = TitleTokenizer(folder.tokenizer())
        self._session = folder.session()
        self._recent: LRUCache[str, EncodedTitle] = LRUCache(_TITLES_REMEMBERED)
        self._lock = threading.Lock()

    def remember(self, titles: int) -> None:
        """Makes room for this many titles, for work that meets them again much later."""
        self._recent = LRUCache(titles)

    def encode(self, titles: Sequence[str]) -> list[EncodedTitle]:
        """Encodes clean titles, reusing the pass that another signal just made."""
        with self._lock:
            known = {title: self._recent[title] for title in titles if title in self._recent}
        new = [title for title in dict.fromkeys(titles) if title not in known]
        fresh = dict(zip(new, self.run(new), strict=True))
        with self._lock:
            self._recent.update(fresh)
        known |= fresh
        return [known[title] for title in titles]

    def run(self, titles: Sequence[str]) -> list[EncodedTitle]:
        pieces = self.tokenizer.pieces(titles)
        waiting = sorted(range(len(titles)), key=lambda index: len(pieces[index]), reverse=True)
        encoded: dict[int, EncodedTitle] = {}
        while len(encoded) < len(titles):
            start = len(encoded)
            group = waiting[start : start + 1 + _TOKENS_A_RUN // (len(pieces[waiting[start]]) + 2)]
            batch = self.tokenizer.batch([titles[i] for i in group], [pieces[i] for i in group])
            heads, embeddings = self._session.run(None, batch._asdict())
            for row, index in enumerate(group):
                own = pieces[index]
                encoded[index] = EncodedTitle(
                    heads[row], embeddings[row], len(own), own.count(UNKNOWN)
                )
        return [encoded[index] for index in range(len(titles))]
