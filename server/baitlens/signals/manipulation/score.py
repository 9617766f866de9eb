"""From its sentences and words to a whole text's two scores."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from baitlens.signals.manipulation.passages import Passage
from baitlens.word_bags import Bag, bag_of, words_of

_STEM_LETTERS = 6


def pooled(sentences: NDArray, length_slopes: Sequence[float]) -> NDArray:
    """Between the mean and the sum of the sentences' odds, so that a few charged ones count."""
    return np.logaddexp.reduce(sentences) + (np.array(length_slopes) - 1) * math.log(len(sentences))


def text_bag(read: Sequence[Passage]) -> Bag:
    text = " ".join(sentence.text for passage in read for sentence in passage)
    stems = [word[:_STEM_LETTERS] for word in words_of(text)]
    return bag_of([*stems, *(stem[:4] + "-" for stem in stems), *map(" ".join, pairwise(stems))])
