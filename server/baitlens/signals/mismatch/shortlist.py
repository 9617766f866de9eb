"""Narrows a long body down by the words that it shares with the title."""

import re

from baitlens.sentences import Span

_WORD = re.compile(r"[^\W\d_]+|\d+")
_STEM_LETTERS = 5
_OPENING_SENTENCES = 20
_MOST_SENTENCES = 60


def stems(text: str) -> set[str]:
    return {word[:_STEM_LETTERS] for word in _WORD.findall(text.lower())}


def shortlist(title: str, body: str, spans: list[Span]) -> list[Span]:
    """Of a long body, its opening and the sentences with most of the title's rarer words."""
    if len(spans) <= _MOST_SENTENCES:
        return spans
    later = spans[_OPENING_SENTENCES:]
    texts = [body[start:end].lower() for start, end in later]
    weights = [0.0] * len(later)
    for stem in sorted(stems(title)):
        holders = [index for index, text in enumerate(texts) if stem in text]
        for index in holders:
            weights[index] += len(holders) ** -0.5
    best = sorted(range(len(later)), key=weights.__getitem__, reverse=True)
    kept = sorted(best[: _MOST_SENTENCES - _OPENING_SENTENCES])
    return spans[:_OPENING_SENTENCES] + [later[index] for index in kept]
