"""Ridge models that turn a post's wording into a few numbers for the trees."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.linear_model import Ridge

from baitlens.signals.engagement.wording import Wording
from model_export.word_models import bag_matrix

_FEWEST_ROWS = 60
_BAG_PENALTIES = {"link.domain": 8.0, "title.local": 4.0, "text.wording": 3.0}
_BAG_PENALTY = 3.0
_EMBEDDING_PENALTY = 250.0


def matrix_of(parts: Sequence[Any]) -> NDArray | csr_array:
    """Rows whose product with a model's weights is what `linear_scores` computes."""
    return bag_matrix(parts) if isinstance(parts[0], list) else np.array(parts)


def _fit(name: str, matrix: NDArray | csr_array, target: NDArray) -> NDArray:
    known = np.flatnonzero(np.isfinite(target))
    if len(known) < 2:
        return np.zeros(matrix.shape[1] + 1)
    is_bag = isinstance(matrix, csr_array)
    penalty = _BAG_PENALTIES.get(name, _BAG_PENALTY) if is_bag else _EMBEDDING_PENALTY
    ridge = Ridge(penalty, tol=1e-3).fit(matrix[known], target[known])
    return np.append(ridge.coef_, ridge.intercept_)


def fit_wording(
    wordings: Sequence[Wording], targets: NDArray, folds: NDArray
) -> tuple[dict[str, NDArray], dict[str, NDArray]]:
    """Each part's weights, and feature columns scored by models that had not seen the row's fold.

    Trees that learnt from a model's scores of its own training rows would trust it too much.
    """
    weights, columns = {}, {}
    for name in sorted({name for wording in wordings for name in wording}):
        rows = np.array([index for index, wording in enumerate(wordings) if name in wording])
        if len(rows) < _FEWEST_ROWS:
            continue
        matrix = matrix_of([wordings[index][name] for index in rows])
        weights[name] = np.column_stack([_fit(name, matrix, each[rows]) for each in targets.T])
        for number, target in enumerate(targets.T):
            column = columns[f"{name}_{number}"] = np.full(len(wordings), np.nan)
            for fold in np.unique(folds[rows]):
                held_out = folds[rows] == fold
                fitted = _fit(name, matrix, np.where(held_out, np.nan, target[rows]))
                column[rows[held_out]] = matrix[np.flatnonzero(held_out)] @ fitted[:-1] + fitted[-1]
    return weights, columns
