"""What the forecasts are trained to predict, and what each post is compared with."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.stats import norm, rankdata
from sklearn.ensemble import HistGradientBoostingRegressor

from baitlens.signals.engagement.facts import Facts, log_count
from model_export.engagement.samples import Sample

FEWEST_POSTS = 10
_FEWEST_RATIOS = 10


class Targets(NamedTuple):
    log_counts: NDArray
    ranks: NDArray  # 0 to 1 among comparable posts
    ratios: NDArray
    for_wording: NDArray  # a column for each thing that the linear models predict


def _by_community(samples: Sequence[Sample]) -> dict[str, list[int]]:
    members = defaultdict(list)
    for index, sample in enumerate(samples):
        members[sample.post.community or ""].append(index)
    return members


def community_facts(samples: Sequence[Sample]) -> dict[str, Facts]:
    """The statistics of each subreddit that has enough posts to set a scale."""
    communities = {}
    for name, members in sorted(_by_community(samples).items()):
        if not name or len(members) < FEWEST_POSTS:
            continue
        logs = [log_count(samples[index].count) for index in members]
        found = {
            "mean": np.mean(logs),
            "spread": np.std(logs),
            **dict(zip(("p10", "p50", "p90"), np.quantile(logs, [0.1, 0.5, 0.9]), strict=True)),
            "text_share": np.mean([bool(samples[index].post.is_self) for index in members]),
        }
        ratios = [ratio for index in members if (ratio := samples[index].ratio) is not None]
        if len(ratios) >= _FEWEST_RATIOS:
            found["ratio"] = np.median(ratios)
        communities[name] = {f"community.{key}": round(float(v), 3) for key, v in found.items()}
    return communities


def _ranks(values: NDArray) -> NDArray:
    return (rankdata(values) - 0.5) / len(values)


def _beyond(log_counts: NDArray, samples: Sequence[Sample], *fields: str) -> NDArray:
    """How far each video did better than those alike in the given fields."""
    known = np.array([[getattr(s.post, field) for field in fields] for s in samples], dtype=float)
    model = HistGradientBoostingRegressor(max_depth=3, max_iter=60, random_state=0)
    return log_counts - model.fit(known, log_counts).predict(known)


def targets_of(samples: Sequence[Sample]) -> Targets:
    log_counts = np.array([log_count(sample.count) for sample in samples])
    ratios = np.array([sample.ratio for sample in samples], dtype=float)
    if samples[0].post.venue == "youtube":
        among_peers = _beyond(log_counts, samples, "age_days", "duration_s", "subscribers")
        overall = _beyond(log_counts, samples, "age_days", "duration_s")
        scaled = np.column_stack([among_peers / among_peers.std(), overall / overall.std()])
        return Targets(log_counts, _ranks(among_peers), ratios, scaled)
    ranks, ratio_ranks = np.zeros(len(samples)), np.full(len(samples), np.nan)
    for members in map(np.array, _by_community(samples).values()):
        ranks[members] = _ranks(log_counts[members])
        rated = members[~np.isnan(ratios[members])]
        ratio_ranks[rated] = _ranks(ratios[rated]) if len(rated) else []
    columns = [norm.ppf(ranks)]
    if np.isfinite(ratios).sum() >= 20 * _FEWEST_RATIOS:
        columns.append(norm.ppf(ratio_ranks))
    return Targets(log_counts, ranks, ratios, np.column_stack(columns))
