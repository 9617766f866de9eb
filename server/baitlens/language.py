"""Which language a text is in."""

import re

import pycld2

# CLD2 takes control characters and noncharacters for broken UTF-8; it needs only the words.
_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\ufdd0-\ufdef\ufffe\uffff\U0001fffe-\U0010ffff]")
_CHARACTERS_READ = 3_000
_USUAL_CODES = {"iw": "he", "zh-Hant": "zh", "nn": "no", "sco": "en"}


def language_of(text: str, best_effort: bool = False) -> str | None:
    """An ISO 639 code, or None where the text is too short or mixed to tell."""
    sample = _NOT_TEXT.sub(" ", text[:_CHARACTERS_READ])
    reliable, _, guesses = pycld2.detect(sample, isPlainText=True, bestEffort=best_effort)
    code: str = guesses[0][1]
    return _USUAL_CODES.get(code, code) if reliable and code != "un" else None
