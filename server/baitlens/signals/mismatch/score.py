"""The figures that the final mismatch score and the teaser's test are computed from."""

from baitlens.signals.mismatch.entailment import Entailment, Judgement
from baitlens.signals.mismatch.similarity import Comparison
from baitlens.title_encoder import NEWS_BAIT, EncodedTitle

MOST_QUOTED = 3
_CLOSER_LOOK_TOKENS = 130
_WEIGHT_OF_BAIT = 4  # its log-odds spread a quarter as far


def score_features(entailment: Entailment, comparison: Comparison, first: Judgement) -> list[float]:
    """The first look, a second at the deciding sentences alone, and what the whole body holds."""
    closer = entailment.judge(comparison, list(first.deciding)[:MOST_QUOTED], _CLOSER_LOOK_TOKENS)
    coverage = float(comparison.matches.max(axis=0) @ comparison.weights)
    surest = max(first.deciding.values())
    return [first.misleading, closer.misleading, surest, first.teaser, comparison.cosine, coverage]


def teasing(judgement: Judgement, title: EncodedTitle) -> float:
    return judgement.teaser + _WEIGHT_OF_BAIT * float(title.heads[NEWS_BAIT])
