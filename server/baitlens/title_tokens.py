"""Turns clean titles into the title encoder's input.

Text is lowercased and each word's case is passed beside it. "SHOCKING" then keeps its meaning and
its one token, where a cased vocabulary would cut it into four.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

START, PAD, END, UNKNOWN = range(4)
LOWER, CAPITALISED, SHOUTED = range(3)
MOST_TOKENS = 64
WORD_MARK = "▁"
# The languages that the pretrained encoder was aligned on and whose scripts the vocabulary keeps.
LANGUAGES = frozenset(
    """ar bg bs ca cs da de el en es et fa fi fr gl he hi hr hu id it ja ko lt lv mk mr ms nl no
    pl pt ro ru sk sl sq sr sv th tr uk ur vi zh""".split()  # noqa: SIM905
)


class TitleInput(NamedTuple):
    tokens: NDArray[np.int64]
    cases: NDArray[np.int64]
    lengths: NDArray[np.int32]


def _case(word: str) -> int:
    if word.islower():
        return LOWER
    if len(word) > 1 and word.isupper():
        return SHOUTED
    return LOWER if word == word.lower() else CAPITALISED


def lowered(text: str) -> str:
    # Python lowercases the Turkish İ to an i with an extra dot, which no vocabulary holds.
    return text.replace("İ", "I").replace(WORD_MARK, "_").lower()


class TitleTokenizer:
    def __init__(self, tokenizer: Tokenizer) -> None:
        self._tokenizer = tokenizer
        self._starts_word = np.zeros(tokenizer.get_vocab_size(), dtype=np.int64)
        for piece, token in tokenizer.get_vocab().items():
            self._starts_word[token] = piece.startswith(WORD_MARK)

    def __len__(self) -> int:
        return len(self._starts_word)

    def pieces(self, texts: Sequence[str]) -> list[list[int]]:
        encodings = self._tokenizer.encode_batch_fast([lowered(text) for text in texts])
        return [encoding.ids for encoding in encodings]

    def batch(self, titles: Sequence[str], pieces: Sequence[list[int]]) -> TitleInput:
        lengths = np.array([min(len(row) + 2, MOST_TOKENS) for row in pieces], dtype=np.int32)
        tokens = np.full((len(titles), lengths.max()), PAD, dtype=np.int64)
        word_cases = np.zeros_like(tokens)
        for index, (title, row) in enumerate(zip(titles, pieces, strict=True)):
            tokens[index, : lengths[index]] = [START, *row[: MOST_TOKENS - 2], END]
            words = title.split()[: lengths[index] - 2]
            word_cases[index, 1 : len(words) + 1] = [_case(word) for word in words]
        words_so_far = self._starts_word[tokens].cumsum(axis=1)
        cases = np.take_along_axis(word_cases, words_so_far, axis=1) * (tokens > END)
        return TitleInput(tokens, cases, lengths)
