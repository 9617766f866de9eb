"""What the clickbait signal answers."""

from typing import Literal

from baitlens.signals.base import Documented, Judged


class BaitReason(Documented):
    text: str
    quote: str = ""
    """The words of the title that it rests on."""
    device: Literal["withholding", "exaggeration", "shock", "promise", "urgency"] | None = None


class ClickbaitResult(Judged):
    """The score is how baiting people would rate the title."""

    level: Literal["low", "medium", "high"]
    flagged: bool
    """Whether the level is high."""
    reasons: list[BaitReason] | None = None
    """Only with explain."""
