"""Lets a video's counts refine its title's score."""

import math
from typing import Any

from baitlens.odds import sigmoid

COUNTS = ("views", "likes", "dislikes", "comments")
Counts = tuple[float | None, ...]


def known(counts: Counts) -> str:
    """Names the counts that are given. Each such set has its own weights."""
    return "+".join(name for name, count in zip(COUNTS, counts, strict=True) if count is not None)


def logs(counts: Counts) -> list[float]:
    return [math.log1p(count) for count in counts if count is not None]


def refined(score: float, channel_style: float, counts: Counts, config: dict[str, Any]) -> float:
    weights = config["weights"][known(counts)]
    log_odds = math.fsum(
        map(math.prod, zip(weights, [1, channel_style, *logs(counts)], strict=True))
    )
    return blend(score, sigmoid(log_odds / 2), config["medium"])


def blend(score: float, bait_channel: float, medium: float) -> float:
    return score
