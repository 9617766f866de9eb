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
_LAST_SEGMENT = re.compile(r" (-|\||·|•|::) ((?:[\w.&+']+ ){0,4}[\w.&+']+)$")
_DOMAIN = re.compile(r"[\w.]+\.[a-z]{2,6}")
_NAME_JOINERS = frozenset({"of", "the", "de", "la", "&"})
_OUTLET_NAME = re.compile(
    r"\b(?:news|times|post|mail|journal|today|herald|tribune|online|daily|magazine|tv|radio|press"
    r"|insider|sports?|review|gazette|chronicle|standard|jazeera)\b"
    r"|^(?:the|der|die|le|la|el|il) \S+$",
    re.IGNORECASE,
)
# Words that show the last segment to be part of the message.
_MESSAGE_WORDS = re.compile(
    r"\b(?:and|but|then|you|your|i|my|we|he|she|they|it|this|these|here|what|why|how|is|are|not"
    r"|must|go(?:es|ne)|ever|watch|see|omg|wow|live|truth|false|fake|hoax|insane|(?:shock|amaz)ing"
    r"|(?!wired|associated)\w{2,}[^e]ed)\b",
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
    while (segment := _LAST_SEGMENT.search(title)) and _is_outlet(*segment.groups()):
        rest = title[: segment.start()]
        if rest.count(" ") + 1 < _FEWEST_WORDS_BEFORE_OUTLET:
            break
        title = rest
    return title


def _is_outlet(separator: str, segment: str) -> bool:
    if _DOMAIN.fullmatch(segment):
        return True
    words = segment.split()
    if _MESSAGE_WORDS.search(segment) or any(w.islower() for w in set(words) - _NAME_JOINERS):
        return False
    set_apart = separator != "-" and not segment.isupper()
    return len(words) == 1 or set_apart or bool(_OUTLET_NAME.search(segment))
