"""Cuts a text into the passages that the manipulation model reads."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from baitlens.sentences import Span, sentence_spans
from baitlens.signals.manipulation.own_words import without_quotations, without_sides
from baitlens.title_tokens import END, START, UNKNOWN

MOST_TOKENS = 256
MOST_PASSAGES = 16
_PASSAGE_CHARACTERS = 450
_MOST_SENTENCE_TOKENS = 160
_WORD = re.compile(r"[^\W\d_]{2,}")
_LINK = re.compile(r"https?://\S+")


class Sentence(NamedTuple):
    span: Span
    text: str  # as the model reads it


class Tokens(NamedTuple):
    ids: list[int]
    bounds: list[Span]  # where each of the passage's sentences lies in them


Passage = list[Sentence]


def passages(text: str, language: str | None, most: int = MOST_PASSAGES) -> list[Passage]:
    """Runs of whole sentences. Of a long text, `most` of them from its start to its end."""
    own = without_quotations(text)
    runs: list[list[Span]] = []
    for start, end in sentence_spans(text, language):
        if len(_WORD.findall(own, start, end)) < 2:
            continue
        if not runs or end - runs[-1][0][0] > _PASSAGE_CHARACTERS:
            runs.append([])
        runs[-1].append((start, end))
    chosen = np.linspace(0, len(runs) - 1, min(len(runs), most)).round().astype(int)
    return [
        [Sentence(span, without_sides(_LINK.sub("", own[slice(*span)]))) for span in runs[index]]
        for index in chosen
    ]


def tokens_of(tokenizer: Tokenizer, passage: Sequence[Sentence]) -> Tokens:
    ids, bounds = [START], []
    encodings = tokenizer.encode_batch_fast([sentence.text for sentence in passage])
    for index, encoding in enumerate(encodings):
        room = MOST_TOKENS - len(ids) - (len(passage) - index)  # each later one keeps a token
        kept = encoding.ids[: min(room, _MOST_SENTENCE_TOKENS)] or [UNKNOWN]
        bounds.append((len(ids), len(ids) + len(kept)))
        ids += kept
    return Tokens([*ids, END], bounds)
