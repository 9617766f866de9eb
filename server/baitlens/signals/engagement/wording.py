"""A post's wording as vectors and bags of hashed words, for linear models to score."""

from collections.abc import Container, Sequence

import numpy as np
from numpy.typing import NDArray

from baitlens.signals.engagement.post import Post
from baitlens.text import plain
from baitlens.title_encoder import EncodedTitle, TitleEncoder
from baitlens.word_bags import Bag, bag_of, title_bag, words_of

_TEXT_EMBEDDED = 220
# By feature name: an embedding, or the buckets of a bag of words.
Wording = dict[str, NDArray[np.float32] | Bag]


def _wording(post: Post, title: EncodedTitle, text: EncodedTitle | None, known: bool) -> Wording:
    found: Wording = {
        "title.meaning": title.embedding,
        "title.wording": title_bag(post.title),
    }
    if post.text and text:
        found["text.meaning"] = text.embedding
        found["text.wording"] = bag_of(words_of(post.text))
    link = post.domain or ("self" if post.is_self else None)
    if link:
        found["link.domain"] = bag_of([link, f"{post.community} {link}"] if known else [link])
    if known:
        found["title.local"] = bag_of(f"{post.community} {word}" for word in words_of(post.title))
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
