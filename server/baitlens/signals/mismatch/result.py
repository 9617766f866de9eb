"""What the mismatch signal answers."""

from typing import Literal

from baitlens.signals.base import Judged


class MismatchResult(Judged):
    """The score is how likely the body fails to back the title."""

    flagged: bool
    verdict: Literal["supported", "unsupported", "contradicted", "unrelated"]
    evidence: list[str]
    """Up to three sentences of the body, the deciding one first."""
    answer: str = ""
    """For a teaser, the passage that it holds back."""
    hearsay: bool = False
    """Whether the body reports the claim as someone else's word."""
