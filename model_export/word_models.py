"""Fits the linear models of hashed words that `baitlens.word_bags` scores."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from baitlens.word_bags import BUCKETS, Bag


def bag_matrix(bags: Sequence[Bag]) -> sparse.csr_array:
    sizes = np.array([len(bag) for bag in bags])
    values = np.repeat(np.maximum(sizes, 1) ** -0.5, sizes)
    buckets = np.fromiter(chain(*bags), np.int32)
    starts = np.cumsum([0, *sizes], dtype=np.int32)
    return sparse.csr_array((values, buckets, starts), shape=(len(bags), BUCKETS))


def fit_words(
    bags: Sequence[Bag], labels: ArrayLike, freedom: float, weights: ArrayLike | None = None
) -> NDArray:
    """A row a bucket, then the intercept; a column a class, or one column for yes and no."""
    matrix = bag_matrix(bags)
    # As in TF-IDF, a rare word is allowed a larger weight.
    rarity = np.log((1 + len(bags)) / (1 + np.bincount(matrix.indices, minlength=BUCKETS))) + 1
    rarity /= rarity[matrix.indices].mean()
    model = LogisticRegression(C=freedom, max_iter=300).fit(matrix * rarity, labels, weights)
    return np.vstack([model.coef_.T * rarity[:, None], model.intercept_])


def save_words(path: Path, **weights: NDArray) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    halved = {name: each.astype(np.float16) for name, each in weights.items()}
    np.savez_compressed(path, allow_pickle=False, **halved)
