"""What the manipulation signal answers."""

from baitlens.signals.base import Judged, Share


class ManipulationResult(Judged):
    """The score is how manipulative the wording is: of the body, or else of the title."""

    flagged: bool
    emotional: Share
    """Loaded words, name calling, fear and exaggeration."""
    argument: Share
    """False causes and dilemmas, whataboutism, straw men and the like."""
    evidence: list[str]
    """Up to three sentences, the strongest first. Empty if none stands out."""
