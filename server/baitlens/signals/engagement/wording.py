"""A post's wording as vectors and bags of hashed words, for linear models to score."""

import re
import zlib
from collections.abc import Container, Iterable, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from baitlens.signals.engagement.post import Post
from baitlens.text import plain
from baitlens.title_encoder import EncodedTitle, TitleEncoder

BUCKETS = 2**16
_WORD = re.compile(r"\w+|[^\w\s]")
_TEXT_WORDS_FROM = 2_000
_TEXT_EMBEDDED = 220
# By feature name: an embedding, or the buckets of a bag of words.
Wording = dict[str, NDArray[np.float32] | list[int]]


def _bag(words: Iterable[str]) -> list[int]:
    return sorted({zlib.crc32(word.encode()) % BUCKETS for word in words})


def _wording(post: Post, title: EncodedTitle, text: EncodedTitle | None, known: bool) -> Wording:
    words = _WORD.findall(post.title.lower())
    found: Wording = {
        "title.meaning": title.embedding,
        "title.wording": _bag([*words, *map(" ".join, pairwise(["^", *words]))]),
    }
    if post.text and text:
        found["text.meaning"] = text.embedding
        found["text.wording"] = _bag(_WORD.findall(post.text[:_TEXT_WORDS_FROM].lower()))
    link = post.domain or ("self" if post.is_self else None)
    if link:
        found["link.domain"] = _bag([link, f"{post.community} {link}"] if known else [link])
    if known:
        found["title.local"] = _bag(f"{post.community} {word}" for word in words)
    return found


def wordings(
    posts: Sequence[Post],
    titles: Sequence[EncodedTitle],
    encoder: TitleEncoder,
    communities: Container[str | None],
) -> list[Wording]:
    openings = {post.text: plain(post.text[:_TEXT_EMBEDDED]) for post in posts if post.text}
    texts = dict(zip(openings, encoder.encode(list(openings.values())), strict=True))
    return [
        _wording(post, title, texts.get(post.text or ""), post.community in communities)
        for post, title in zip(posts, titles, strict=True)
    ]


def linear_scores(part: NDArray[np.float32] | list[int], weights: NDArray) -> NDArray:
    """The weights have a column for each target, and a last row that is the intercept."""
    if isinstance(part, list):
        return weights[part].sum(axis=0) / max(len(part), 1) ** 0.5 + weights[-1]
    return part @ weights[:-1] + weights[-1]
