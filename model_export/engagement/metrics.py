"""How well a forecast orders the posts of one subreddit."""

import numpy as np
from numpy.typing import NDArray
from scipy.stats import rankdata

_FEWEST_POSTS = 20


def spearman_within(truth: NDArray, scores: NDArray) -> float:
    """The mean over subreddits, by their size. `truth` holds a count and a subreddit's number."""
    correlations, sizes = [], []
    for community in np.unique(truth[:, 1]):
        own = truth[:, 1] == community
        counts, ranks = rankdata(truth[own, 0]), rankdata(scores[own])
        if own.sum() >= _FEWEST_POSTS and counts.std():
            correlations.append(np.corrcoef(counts, ranks)[0, 1] if ranks.std() else 0)
            sizes.append(own.sum())
    return float(np.average(correlations, weights=sizes)) if sizes else np.nan


def with_communities(log_counts: NDArray, communities: list[str | None]) -> NDArray:
    return np.column_stack(
        [log_counts, np.unique(np.array(communities, str), return_inverse=True)[1]]
    )
