"""Fits what lies on top of the encoder: both scores, the counts' weights and the levels."""

from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import least_squares
from scipy.special import expit
from sklearn.linear_model import LogisticRegression, Ridge

from baitlens.runtime import ModelFolder
from baitlens.signals.clickbait.counts import COUNTS, logs
from baitlens.signals.clickbait.scorer import Scorer
from baitlens.text import clean_title
from baitlens.title_encoder import BAIT, BAIT_CHANNEL, HEADS, NEWS_BAIT, TitleEncoder
from baitlens.word_bags import title_bag
from model_export.clickbait import examples
from model_export.clickbait.examples import Example
from model_export.data import Folders
from model_export.engagement.linear import matrix_of

MEDIUM = 0.45
# The share of plain titles that may be flagged: well under what is promised, to allow for chance.
_FALSE_ALARMS = {"reddit": 0.004, "youtube": 0.01, "webis": 0.01}
_PLAIN_BELOW = 0.25
_LABEL_SCORES = (0.15, 0.75)
# Below this, people themselves are split on whether a title is bait.
_LOWEST_HIGH = 0.58


def _heads(encoder: TitleEncoder, titles: list[str]) -> NDArray:
    return np.array([each.heads for each in encoder.encode(titles)])


def _weighed(parts: NDArray, pool: list[Example]) -> NDArray:
    """The parts' weights, and last an offset, that bring the score nearest the labels."""
    parts, targets = np.column_stack([parts, np.ones(len(parts))]), _targets(pool)
    return least_squares(lambda w: expit(parts @ w) - targets, np.zeros(parts.shape[1])).x


def _targets(pool: list[Example]) -> NDArray:
    return np.array([e.score if e.label is None else _LABEL_SCORES[e.label] for e in pool])


def _bags(pool: list[Example]) -> NDArray:
    return matrix_of([title_bag(example.title) for example in pool])


def _fit_scores(folders: Folders, encoder: TitleEncoder) -> None:
    """Scales both heads on validation rows, which the encoder has not seen."""
    webis, rated = examples.webis(folders), examples.rated(folders)
    news = webis + [e for name in examples.YES_OR_NO for e in examples.labelled(folders, name)]
    train = [example for example in news if not example.validation]
    words = Ridge(1.5).fit(_bags(train), _targets(train))
    weights: dict[str, Any] = {}
    for kind, head, pool in (("news", NEWS_BAIT, webis), ("posts", BAIT, rated)):
        pool = [example for example in pool if example.validation]
        parts = _heads(encoder, [example.title for example in pool])[:, [head]]
        if kind == "news":
            fitted = _weighed(np.column_stack([parts, words.predict(_bags(pool))]), pool)
            weights["words"] = (fitted[1] * np.append(words.coef_, words.intercept_)).astype("f2")
        else:
            fitted = _weighed(parts, pool)
        weights[kind] = np.zeros(HEADS + 1)
        weights[kind][[head, HEADS]] = fitted[[0, -1]]
    np.savez_compressed(folders.models / "clickbait" / "scores.npz", **weights)


def _high(folders: Folders, encoder: TitleEncoder) -> float:
    held_out = [e for e in examples.webis(folders) + examples.rated(folders) if e.validation]
    lines, scorer = [_LOWEST_HIGH], Scorer(ModelFolder(folders.models / "clickbait"))
    for source, share in _FALSE_ALARMS.items():
        plain = [e.title for e in held_out if e.source == source and (e.score or 0) < _PLAIN_BELOW]
        pairs = zip(plain, encoder.encode(plain), strict=True)
        scores = expit(
            [scorer.log_odds(*pair, "news" if source == "webis" else "posts") for pair in pairs]
        )
        lines.append(float(np.quantile(scores, 1 - share)))
    return round(max(lines), 3)


def _count_weights(folders: Folders, encoder: TitleEncoder) -> dict[str, list[float]]:
    rows = [
        row
        for row in folders.rows(examples.BY_CHANNEL)[::3]
        if all(row.get(n) is not None for n in COUNTS)
    ]
    styles = _heads(encoder, [clean_title(row["title"]) for row in rows])[:, BAIT_CHANNEL]
    weights = {}
    for size in range(1, len(COUNTS) + 1):
        for names in combinations(COUNTS, size):
            counts = [logs(tuple(row[name] for name in names)) for row in rows]
            model = LogisticRegression(max_iter=500)
            model.fit(np.column_stack([styles, counts]), [row["label"] for row in rows])
            weights["+".join(names)] = np.append(model.intercept_, model.coef_).round(4).tolist()
    return weights


def config(folders: Folders) -> dict[str, Any]:
    encoder = TitleEncoder(ModelFolder(folders.models / "clickbait", threads=2))
    _fit_scores(folders, encoder)
    return {
        "medium": MEDIUM,
        "high": _high(folders, encoder),
        "weights": _count_weights(folders, encoder),
    }
