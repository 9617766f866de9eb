"""Cuts a text into sentences."""

import re
from collections.abc import Iterator

import sentencex

Span = tuple[int, int]
_LONGEST_SENTENCE = 450
_SHORTEST_SENTENCE = 12
_PIECE = re.compile(rf"\S.{{0,{_LONGEST_SENTENCE}}}(?=\s|$)|\S{{1,{_LONGEST_SENTENCE}}}")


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
