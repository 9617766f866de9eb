"""Fits what lies on top of the encoder: a model of words, the blend, and the line for a flag."""

import logging
import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from baitlens.odds import sigmoid
from baitlens.runtime import ModelFolder
from baitlens.signals.manipulation.encoder import LABELS, SentenceEncoder
from baitlens.signals.manipulation.passages import passages
from baitlens.signals.manipulation.score import pooled, text_bag
from baitlens.word_bags import Bag, linear_scores
from model_export.data import Folders
from model_export.manipulation import examples
from model_export.manipulation.examples import Example
from model_export.word_models import fit_words, save_words

log = logging.getLogger(__name__)
_WIRE_FLAGGED = 0.025
_WIRE_REPORTS = 400
_WORD_FREEDOM = 4


class Read(NamedTuple):
    example: Example
    bag: Bag
    pooled: NDArray


def _target(example: Example, label: str) -> float | None:
    own: float | None = getattr(example, label)
    return example.either if own is None and label == "emotional" else own


def _both_ways(targets: Sequence[float]) -> tuple[NDArray, NDArray]:
    """Labels and weights that let a yes-or-no fit, on the rows taken twice, learn from chances."""
    chances = np.array(targets, dtype=float)
    return np.repeat([1, 0], len(chances)), np.concatenate([chances, 1 - chances])


def _word_weights(pool: Sequence[Example]) -> NDArray:
    bags, columns = [text_bag(passages(each.text, each.language)) for each in pool], []
    for label in LABELS:
        known = [
            (bag, target)
            for bag, each in zip(bags, pool, strict=True)
            if (target := _target(each, label)) is not None
        ]
        labels, weights = _both_ways([target for _, target in known])
        columns.append(fit_words([bag for bag, _ in known] * 2, labels, _WORD_FREEDOM, weights))
    return np.hstack(columns)


def fit(folders: Folders, length_slopes: list[float]) -> None:
    folder = ModelFolder(folders.models / "manipulation", threads=2)
    encoder = SentenceEncoder(folder)

    def read(pool: Sequence[Example]) -> list[Read]:
        found = [(each, own) for each in pool if (own := passages(each.text, each.language))]
        scored = encoder.log_odds([own for _, own in found])
        return [
            Read(each, text_bag(own), pooled(sentences, length_slopes))
            for (each, own), sentences in zip(found, scored, strict=True)
        ]

    pool = examples.everything(folders)
    words = _word_weights([each for each in pool if not each.validation])
    held_out, encoder_weights = read([each for each in pool if each.validation]), []
    for column, label in enumerate(LABELS):
        known = [(e, t) for e in held_out if (t := _target(e.example, label)) is not None]
        parts = [[e.pooled[column], linear_scores(e.bag, words)[column]] for e, _ in known]
        blend = LogisticRegression().fit(parts * 2, *_both_ways([target for _, target in known]))
        encoder_weights.append(float(blend.coef_[0, 0]))
        words[:, column] *= blend.coef_[0, 1]
        words[-1, column] += blend.intercept_[0]
        log.info("%s: encoder and words weigh %s", label, blend.coef_[0].round(2))

    reports = [row for row in folders.rows("mismatch/articles") if examples.is_wire_report(row)]
    sample = random.Random(0).sample(reports, _WIRE_REPORTS)
    log_odds = [
        np.logaddexp.reduce(encoder_weights * each.pooled + linear_scores(each.bag, words))
        for each in read([Example(row["body"], "en", "wire", row["id"]) for row in sample])
    ]
    line = max(float(np.quantile(log_odds, 1 - _WIRE_FLAGGED)), 0)
    save_words(folder.path / "words.npz", weights=words)
    config = {
        "length_slopes": length_slopes,
        "encoder_weights": encoder_weights,
        "flag_from": round(sigmoid(line), 2),
        "sources": sorted({each.source for each in pool}),
    }
    folders.write_config("manipulation", config)
