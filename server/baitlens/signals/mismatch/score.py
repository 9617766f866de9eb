"""The figures that the final mismatch score is computed from."""

from baitlens.signals.mismatch.entailment import Judgement
from baitlens.signals.mismatch.similarity import Comparison


def score_features(comparison: Comparison, judgement: Judgement) -> list[float]:
    """The entailment model sees a few passages; the rest tells what the whole body holds."""
    coverage = comparison.matches.max(axis=0) @ comparison.weights
    return [judgement.misleading, comparison.cosine, float(coverage)]
