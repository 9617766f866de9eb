"""Cuts a body into sentences, and compares texts word by word."""

import re
from collections.abc import Iterator

import sentencex

Span = tuple[int, int]
_WORD = re.compile(r"[^\W\d_]+|\d+")
_STEM_LETTERS = 5
_LONGEST_SENTENCE = 450
_SHORTEST_SENTENCE = 12
_PIECE = re.compile(rf"\S.{{0,{_LONGEST_SENTENCE}}}(?=\s|$)|\S{{1,{_LONGEST_SENTENCE}}}")
_OPENING_SENTENCES = 20
_MOST_SENTENCES = 60


def stems(text: str) -> set[str]:
    return {word[:_STEM_LETTERS] for word in _WORD.findall(text.lower())}


def sentence_spans(body: str, language: str | None) -> Iterator[Span]:
    # A single line break is mostly a wrapped line, and only then followed by a small letter.
    unwrapped = re.sub(r"\r|\n(?=[a-z])", " ", body)
    for line in re.finditer(r"[^\n]+", unwrapped):
        start = read = line.start()
        for sentence in sentencex.segment(language or "en", line[0]):
            read = unwrapped.find(sentence, read) + len(sentence)
            # The splitter can leave a quotation's opening mark with the sentence before it.
            kept = sentence.removesuffix(' "').removesuffix(" '").rstrip()
            end = read - len(sentence) + len(kept)
            for piece in _PIECE.finditer(unwrapped, start, end):
                if len(piece[0]) >= _SHORTEST_SENTENCE:
                    yield piece.span()
            start = end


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
