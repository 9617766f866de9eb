"""One figure with its interval, its target and its baselines."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.stats import rankdata

Metric = Callable[[NDArray, NDArray], float]
Measure = dict[str, Any]
_RESAMPLES = 300


def auc(truth: NDArray, scores: NDArray) -> float:
    positive = truth.astype(bool)
    if positive.all() or not positive.any():
        return np.nan
    return (rankdata(scores)[positive].mean() - (positive.sum() + 1) / 2) / (~positive).sum()


def mse(truth: NDArray, scores: NDArray) -> float:
    return float(np.mean((truth - scores) ** 2))


def mae(truth: NDArray, scores: NDArray) -> float:
    return float(np.mean(np.abs(truth - scores)))


def r2(truth: NDArray, scores: NDArray) -> float:
    return 1 - mse(truth, scores) / truth.var()


def f1(truth: NDArray, flagged: NDArray) -> float:
    return 2 * np.sum(truth * flagged) / (truth.sum() + flagged.sum())


def measure(
    name: str,
    metric: Metric,
    truth: ArrayLike,
    predicted: ArrayLike,
    baselines: Mapping[str, ArrayLike] | None = None,
    groups: Sequence[object] | None = None,
    at_least: float | None = None,
    at_most: float | None = None,
) -> Measure:
    """The 95% interval resamples whole groups, since rows of one channel or article go together."""
    truth, predicted = np.asarray(truth, dtype=float), np.asarray(predicted, dtype=float)
    members: dict[object, list[int]] = {}
    for index, group in enumerate(range(len(truth)) if groups is None else groups):
        members.setdefault(group, []).append(index)
    blocks, rng = [np.array(each) for each in members.values()], np.random.default_rng(0)
    resampled = []
    for _ in range(_RESAMPLES):
        rows = np.concatenate(
            [blocks[each] for each in rng.integers(len(blocks), size=len(blocks))]
        )
        resampled.append(metric(truth[rows], predicted[rows]))
    value = float(metric(truth, predicted))
    return {
        "name": name,
        "value": round(value, 4),
        "met": (at_least is None or value >= at_least) and (at_most is None or value <= at_most),
        "interval": np.nanquantile(resampled, [0.025, 0.975]).round(4).tolist(),
        "rows": len(truth),
        "is_share": metric is _mean,
        "at_least": at_least,
        "at_most": at_most,
        "baselines": {
            baseline: round(float(metric(truth, np.asarray(scores, dtype=float))), 4)
            for baseline, scores in (baselines or {}).items()
        },
    }


def _mean(_: NDArray, hits: NDArray) -> float:
    return float(hits.mean())


def share(name: str, hits: Sequence[bool] | NDArray, **details: Any) -> Measure:
    return measure(name, _mean, np.zeros(len(hits)), hits, **details)
