"""Adapts a finished manipulation model to a user's own labels, in seconds and without PyTorch."""

import shutil
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit, logit

from baitlens.model_store import ModelStore
from baitlens.settings import Settings
from baitlens.signals.manipulation import Manipulation, Wording, readable
from baitlens.signals.manipulation.encoder import LABELS
from baitlens.signals.manipulation.score import text_bag
from model_export.data import Row
from model_export.word_models import bag_matrix, save_words

_PULL_TO_SHIPPED = 0.1


def _change(matrix: sparse.csr_array, log_odds: NDArray, labels: NDArray) -> NDArray:
    """What to add to the word weights: a logistic fit that starts from the present scores."""

    def loss(change: NDArray) -> tuple[float, NDArray]:
        new = log_odds + matrix @ change
        error = np.sum(np.logaddexp(0, new) - labels * new) + _PULL_TO_SHIPPED * change @ change / 2
        return error, matrix.T @ (expit(new) - labels) + _PULL_TO_SHIPPED * change

    return minimize(loss, np.zeros(matrix.shape[1]), jac=True, method="L-BFGS-B").x


def adapt(rows: list[Row], models: Path) -> str:
    """Writes the adapted model, and says how it does on the test rows."""
    signal = Manipulation(ModelStore(Settings(models=None)))
    read = [(row, own) for row in rows if isinstance(own := readable(row["text"]), list)]
    if not any(row.get("split") != "test" for row, _ in read):
        raise ValueError("The file holds no training row that the model can read.")
    results = signal.judge([Wording(row["text"]) for row, _ in read], explain=False)
    bags = bag_matrix([text_bag(own) for _, own in read])
    matrix = sparse.hstack([bags, np.ones((len(read), 1))], format="csr")
    is_test = np.array([row.get("split") == "test" for row, _ in read])
    weights, lines = signal.folder.arrays("words")["weights"], []
    for column, label in enumerate(LABELS):
        labels = np.array([row.get(label) for row, _ in read], dtype=float)
        before = logit(np.clip([result[label] for result in results], 1e-4, 1 - 1e-4))
        train, test = (np.flatnonzero(np.isfinite(labels) & own) for own in (~is_test, is_test))
        weights[:, column] += (change := _change(matrix[train], before[train], labels[train]))
        old, new = (
            np.sum((z > 0)[test] == labels[test]) for z in (before, before + matrix @ change)
        )
        lines.append(
            f"{label}: learnt from {len(train)} articles. Of {len(test)} others, "
            f"{old} were right before and {new} are now."
        )
    folder = models / "manipulation"
    shutil.copytree(signal.folder.path, folder, dirs_exist_ok=True)
    (folder / "evaluation.json").unlink(missing_ok=True)
    save_words(folder / "words.npz", weights=weights)
    return "\n".join(lines)
