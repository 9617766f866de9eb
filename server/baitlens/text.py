"""Brings a title to the one form that the models were trained on."""

import html
import re
import unicodedata

_PLAIN_MARKS = str.maketrans(
    dict.fromkeys("‘’‚‛`", "'")
    | dict.fromkeys("“”„‟«»", '"')
    | dict.fromkeys("–—―‐‑", "-")
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff\ufe0f\u00ad", "")
)
_LINK = re.compile(r"https?://\S+")
_LAST_SEGMENT = re.compile(r" (?:-|\||·|•|::) ((?:[\w.&+]+ ){0,4}[\w.&+]+)$")
_DOMAIN = re.compile(r"[\w.]+\.[a-z]{2,6}")
_NAME_JOINERS = frozenset({"of", "the", "de", "la", "&"})
# Words that show the last segment to be part of the message and not an outlet's name.
_MESSAGE_WORDS = re.compile(
    r"\b(?:and|but|then|you|your|i|my|we|it|this|these|here|what|why|how|is|not|must|gone|ever"
    r"|watch|see|shocking|exposed)\b",
    re.IGNORECASE,
)
_FEWEST_WORDS_BEFORE_OUTLET = 3


def plain(text: str) -> str:
    """Text without typographic variants, HTML entities or runs of white space."""
    text = unicodedata.normalize("NFKC", html.unescape(text)).translate(_PLAIN_MARKS)
    return " ".join(text.split())


def clean_title(title: str) -> str:
    """The title as the models read it: plain, without links and without an outlet's suffix."""
    title = plain(_LINK.sub(" ", title))
    while (segment := _LAST_SEGMENT.search(title)) and _is_name(segment[1]):
        rest = title[: segment.start()]
        if rest.count(" ") + 1 < _FEWEST_WORDS_BEFORE_OUTLET:
            break
        title = rest
    return title


def _is_name(segment: str) -> bool:
    if _DOMAIN.fullmatch(segment):
        return True
    shouted = segment.isupper() and len(segment) > len("MSNBC")
    if shouted or _MESSAGE_WORDS.search(segment):
        return False
    return all(word[0].isupper() or word in _NAME_JOINERS for word in segment.split())
