"""Joins the sequence model's and the word models' opinions into a verdict."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from baitlens.accounts.facts import Fact
from baitlens.accounts.features import Features
from baitlens.odds import sigmoid
from baitlens.word_bags import Bag, linear_scores

FEWEST_REDDIT_POSTS = 4


def account_bag(features: Features) -> Bag:
    return sorted(set(chain(*features.bags)))


def word_scores(features: Features, weights: NDArray) -> list[float]:
    """Of all its wording together, and the mean of its posts'. The columns are in that order."""
    if not features.bags:
        return [0, 0]
    by_post = np.mean([linear_scores(bag, weights)[1] for bag in features.bags])
    return [float(linear_scores(account_bag(features), weights)[0]), float(by_post)]


def is_declared(facts: Sequence[Fact]) -> bool:
    return any(fact["kind"] == "declared" for fact in facts)


def verdict(
    opinions: Sequence[float], has_posts: bool, facts: Sequence[Fact], blend: dict[str, Any]
) -> tuple[float, bool]:
    """The score and the flag. The sequence model's opinion comes first."""
    log_odds = np.dot(blend["weights"], opinions) + blend["offset"] if has_posts else opinions[0]
    score = max(sigmoid(float(log_odds)), 0.99 * is_declared(facts))
    # Odd wording alone, such as a learner's English, must never flag a Reddit account.
    return round(score, 4), score >= 0.5 and (bool(facts) or not blend["needs_fact"])
