"""Sets the levels' thresholds on validation rows, and fits the weights of a video's counts."""

from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from baitlens.runtime import ModelFolder
from baitlens.signals.clickbait.counts import COUNTS, logs
from baitlens.text import clean_title
from baitlens.title_encoder import BAIT, BAIT_CHANNEL, NEWS_BAIT, TitleEncoder
from model_export.clickbait import examples
from model_export.data import Folders

MEDIUM = 0.45
# The share of plain titles that may be flagged: well under what is promised, to allow for chance.
_FALSE_ALARMS = {"reddit": 0.004, "youtube": 0.01, "webis": 0.01}
_PLAIN_BELOW = 0.25
# Below this, people themselves are split on whether a title is bait.
_LOWEST_HIGH = 0.62


def _heads(encoder: TitleEncoder, titles: list[str]) -> NDArray:
    return np.array([each.heads for each in encoder.encode(titles)])


def _high(folders: Folders, encoder: TitleEncoder) -> float:
    held_out = [e for e in examples.webis(folders) + examples.rated(folders) if e.validation]
    lines = [_LOWEST_HIGH]
    for source, share in _FALSE_ALARMS.items():
        plain = [e.title for e in held_out if e.source == source and (e.score or 0) < _PLAIN_BELOW]
        scores = expit(_heads(encoder, plain)[:, NEWS_BAIT if source == "webis" else BAIT])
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
    return {
        "medium": MEDIUM,
        "high": _high(folders, encoder),
        "weights": _count_weights(folders, encoder),
    }
