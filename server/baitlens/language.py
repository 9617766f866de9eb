"""Which language a text is in."""

import re

import pycld2

# CLD2 takes control characters and noncharacters for broken UTF-8; it needs only the words.
_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\ufdd0-\ufdef\ufffe\uffff\U0001fffe-\U0010ffff]")
_USUAL_CODES = {"iw": "he", "zh-Hant": "zh", "nn": "no", "sco": "en"}


def language_of(text: str) -> str | None:
    """An ISO 639 code, or None where the text is too short or mixed to tell."""
    reliable, _, guesses = pycld2.detect(_NOT_TEXT.sub(" ", text), isPlainText=True)
    code: str = guesses[0][1]
    return _USUAL_CODES.get(code, code) if reliable and code != "un" else None
