"""Lets a video's counts refine its title's score."""

import math

from baitlens.odds import sigmoid

COUNTS = ("views", "likes", "dislikes", "comments")
Counts = tuple[float | None, ...]
# The honest channels in the data are all large, so small counts prove little and barely raise.
_MOST_RAISED, _MOST_LOWERED = 0.1, 1.3
_MOST_LOWERED_BY_ALL_COUNTS = 3.0


def known(counts: Counts) -> str:
    """Names the counts that are given. Each such set has its own weights."""
    return "+".join(name for name, count in zip(COUNTS, counts, strict=True) if count is not None)


def logs(counts: Counts) -> list[float]:
    return [math.log1p(count) for count in counts if count is not None]


def shift(channel_style: float, counts: Counts, weights: dict[str, list[float]]) -> float:
    """What to add to the title's log-odds."""
    inputs = [1, channel_style, *logs(counts)]
    like_a_bait_channel = sum(map(math.prod, zip(weights[known(counts)], inputs, strict=True)))
    lowered = _MOST_LOWERED if None in counts else _MOST_LOWERED_BY_ALL_COUNTS
    return _MOST_RAISED - (_MOST_RAISED + lowered) * sigmoid(-like_a_bait_channel / 2)
