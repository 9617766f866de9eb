"""The figures that the final mismatch score is computed from."""

import re

from baitlens.signals.mismatch.entailment import Judgement
from baitlens.signals.mismatch.similarity import Comparison

_FIGURE = re.compile(r"\d+(?:[,.]\d+)*")


def score_features(comparison: Comparison, judgement: Judgement, body: str) -> list[float]:
    """The entailment model sees a few passages; the rest tells what the whole body holds."""
    best = comparison.matches.max(axis=0)
    claimed = _figures(comparison.title)
    return [
        judgement.misleading,
        comparison.cosine,
        float(best @ comparison.weights),
        float(bool(claimed and claimed - _figures(body))),
    ]


def _figures(text: str) -> set[str]:
    return {figure.replace(",", "") for figure in _FIGURE.findall(text)}
