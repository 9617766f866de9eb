"""Compares a title with each sentence of a body through the Siamese encoder."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from baitlens.runtime import ModelFolder
from baitlens.sentences import Span, sentence_spans
from baitlens.signals.mismatch.shortlist import shortlist, stems
from baitlens.text import plain
from baitlens.title_tokens import UNKNOWN, lowered

Floats = NDArray[np.float32]
_PUNCTUATION = re.compile(r"['\"!?.,:;()\[\]/|-]+")


def bare(text: str) -> str:
    """Text as the Siamese encoder reads it, where a word is the same inside quotes."""
    return " ".join(_PUNCTUATION.sub(" ", lowered(text)).split())


@dataclass
class Comparison:
    title: str
    spans: list[Span]
    sentences: list[str]
    cosine: float  # of the title and the whole body
    sentence_cosines: Floats
    matches: Floats  # [sentence, title token]: how well the sentence's nearest token matches
    weights: Floats  # each title token's share of the title's meaning

    def features(self) -> list[float]:
        """What tells an unrelated body from a related one, in any language."""
        best = self.matches.max(axis=0)
        title, text = bare(self.title), bare(" ".join(self.sentences))
        own = {stem for stem in stems(title) if len(stem) > 3} or {title}
        ranked = np.sort(self.sentence_cosines)[::-1]
        return [
            self.cosine,
            float(ranked[0]),
            float(ranked[:3].mean()),
            float(best @ self.weights),
            float((best > 0.95) @ self.weights),
            float(self.matches[:3].max(axis=0) @ self.weights),
            float((self.matches @ self.weights).max()),
            float(best[self.weights.argmax()]),
            float(np.minimum((self.matches > 0.95).sum(axis=0), 4) @ self.weights),
            sum(stem in text for stem in own) / len(own),
            len(self.weights),
            len(self.sentences),
        ]


class Siamese:
    """One learned vector a token; a text is the sum of its tokens' vectors."""

    def __init__(self, folder: ModelFolder) -> None:
        self._tokenizer = folder.tokenizer("siamese-tokenizer")
        self._session = folder.session("siamese")

    def compare(self, title: str, body: str, language: str | None) -> Comparison | None:
        """None if the body has no sentence."""
        spans = shortlist(title, body, list(sentence_spans(body, language)))
        if not spans:
            return None
        sentences = [plain(body[start:end]) for start, end in spans]
        encodings = self._tokenizer.encode_batch_fast([bare(each) for each in (title, *sentences)])
        rows = [encoding.ids or [UNKNOWN] for encoding in encodings]
        starts = np.cumsum([0, *map(len, rows[:-1])])
        vectors = self._session.run(None, {"tokens": np.concatenate(rows)})[0]
        sums = np.add.reduceat(vectors, starts)
        title_tokens, directions = vectors[: starts[1]], _unit(vectors)
        nearness = np.einsum("bd,td->bt", directions, directions[: starts[1]])
        weights = np.linalg.norm(title_tokens, axis=1) ** 2 + 1e-9
        return Comparison(
            title,
            spans,
            sentences,
            cosine=float(_unit(sums[0]) @ _unit(sums[1:].sum(axis=0))),
            sentence_cosines=_unit(sums[1:]) @ _unit(sums[0]),
            matches=np.maximum.reduceat(nearness, starts)[1:],
            weights=weights / weights.sum(),
        )


def _unit(vectors: Floats) -> Floats:
    return vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9)
