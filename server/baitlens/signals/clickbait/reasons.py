"""Finds the words that raise a title's score, by scoring the title without them."""

import re
from collections.abc import Callable

from baitlens.signals.base import Result
from baitlens.title_encoder import DEVICE_COLUMNS, DEVICES, EncodedTitle

ScoreTitles = Callable[[list[str]], list[float]]
_DEVICE_TEXTS = {
    "withholding": "Holds back the key fact",
    "exaggeration": "Exaggerates",
    "shock": "Plays on shock",
    "promise": "Makes a big promise",
    "urgency": "Presses you to act now",
}
# Scripts without spaces are taken a few characters at a time.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]{{1,3}}|[^\s{_UNSPACED}]+")
_MOST_WORDS = 40
_LONGEST_PHRASE = 3
_SMALLEST_DROP = 0.02


def reasons(title: str, encoded: EncodedTitle, scores_of: ScoreTitles) -> list[Result]:
    device = DEVICES[encoded.heads[DEVICE_COLUMNS].argmax()]
    found: list[Result] = [{"text": _DEVICE_TEXTS[device], "device": device}]
    phrases = _raising_phrases(title, scores_of)
    if phrases:
        found[0]["quote"] = phrases[0]
    return found + [{"text": "Adds to the bait", "quote": phrase} for phrase in phrases[1:]]


def _raising_phrases(title: str, scores_of: ScoreTitles) -> list[tuple[int, int]]:
    """The phrase whose removal lowers the score most, and a second where one counts too."""
    words = [word.span() for word in _WORD.finditer(title)][:_MOST_WORDS]
    phrases = [
        (words[first][0], words[first + size - 1][1], size)
        for size in range(1, min(_LONGEST_PHRASE, (len(words) + 1) // 2) + 1)
        for first in range(len(words) - size + 1)
    ]
    score, *without = scores_of(
        [title, *(title[:start] + title[end:] for start, end, _ in phrases)]
    )
    drops = {
        (start, end): (score - rest) / size**0.4
        for (start, end, size), rest in zip(phrases, without, strict=True)
    }
    ranked = [
        span for span in sorted(drops, key=lambda s: -drops[s]) if drops[span] > _SMALLEST_DROP
    ]
    if not ranked:
        return []
    best = ranked[0]
    apart = [span for span in ranked if span[1] <= best[0] or span[0] >= best[1]]
    return [best, *(span for span in apart[:1] if drops[span] > drops[best] / 2)]
