"""What the engagement signal answers."""

from typing import Literal

from baitlens.signals.base import Documented, Judged, Share


class Effect(Documented):
    text: str
    group: str
    effect: float
    """A Shapley value. With the baseline, the effects add up to ln(1 + p50), or to the score."""


class EngagementResult(Judged):
    """The score is the expected percentile among comparable items."""

    unit: Literal["views", "points"] | None = None
    """Present where a count can be predicted."""
    p10: float | None = None
    p50: float | None = None
    """The typical count. Eight in ten lie from p10 to p90."""
    p90: float | None = None
    upvote_ratio: Share | None = None
    reasons: list[Effect] | None = None
    """Only with explain."""
    baseline: float | None = None
