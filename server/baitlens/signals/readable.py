"""Whether the title encoder can be expected to understand a title."""

from baitlens.language import language_of
from baitlens.title_encoder import EncodedTitle
from baitlens.title_tokens import LANGUAGES

_MOST_UNKNOWN_SHARE = 0.3
# On short text the language guess errs, but only a foreign title also breaks into many pieces.
_MOST_TOKENS_A_WORD = 1.7
_FEWEST_WORDS_TO_TELL = 4


def why_unreadable(title: str, encoded: EncodedTitle) -> str | None:
    """The reason to skip a clean title, if there is one."""
    if not any(map(str.isalnum, title)):
        return "too_short"
    # New emoji are unknown tokens too, and do no harm.
    if encoded.unknown_tokens > _MOST_UNKNOWN_SHARE * encoded.tokens and any(
        letter.isalpha() and not letter.isascii() for letter in title
    ):
        return "unsupported_language"
    words = title.count(" ") + 1
    if words >= _FEWEST_WORDS_TO_TELL and encoded.tokens > _MOST_TOKENS_A_WORD * words:
        language = language_of(title)
        if language is not None and language not in LANGUAGES:
            return "unsupported_language"
    return None
