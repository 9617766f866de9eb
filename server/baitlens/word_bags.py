"""Words hashed into buckets, for the linear models that back up the encoder."""

import re
import zlib
from collections.abc import Iterable
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

BUCKETS = 2**16
Bag = list[int]
_WORD = re.compile(r"\w+|[^\w\s]")


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def bag_of(words: Iterable[str]) -> Bag:
    return sorted({zlib.crc32(word.encode()) % BUCKETS for word in words})


def title_bag(title: str) -> Bag:
    words = words_of(title)
    return bag_of([*words, *map(" ".join, pairwise(["^", *words]))])


def linear_scores(part: NDArray[np.float32] | Bag, weights: NDArray) -> NDArray:
    """Scores a bag or an embedding. The weights' last row is the intercept."""
    if isinstance(part, list):
        return weights[part].sum(axis=0) / max(len(part), 1) ** 0.5 + weights[-1]
    return part @ weights[:-1] + weights[-1]
