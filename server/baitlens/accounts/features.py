"""The numbers that the bot model reads, for each post and for the profile."""

import math
import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from baitlens.accounts.history import History
from baitlens.accounts.schema import Account, Post, Profile
from baitlens.text import plain
from baitlens.title_encoder import TitleEncoder
from baitlens.word_bags import Bag, bag_of, words_of

PROFILE_FIELDS = tuple(Profile.model_fields)
POST_COUNTS = ("score", "reposts", "comments", "pictures", "video_plays")
_CHARACTERS_READ = 300  # at each end of a post
_MARKS = (r"https?://", r"\d", r"[A-Z]", r"[\^*|_\[\]#>]", r"\n", r"[.,!?。，！？]", r"@|/?u/")
EMBEDDING_WIDTH = 768
POST_WIDTH = EMBEDDING_WIDTH + (len(_MARKS) + 4) + 2 * (len(POST_COUNTS) + 3)


class Features(NamedTuple):
    """A row a post, newest first."""

    embeddings: NDArray[np.float32]
    style: NDArray[np.float32]
    counts: NDArray[np.float32]  # NaN where unknown, as in the profile
    bags: list[Bag]
    profile: NDArray[np.float32]

    def inputs(self) -> dict[str, NDArray[np.float32]]:
        """What the sequence model takes. An account without posts gets one blank post."""
        profile = _with_gaps_marked(self.profile / 4)
        if not self.bags:
            return {"posts": np.zeros((1, POST_WIDTH), np.float32), "profile": profile}
        posts = np.hstack([self.embeddings, self.style, _with_gaps_marked(self.counts / 2)])
        return {"posts": posts[::-1].copy(), "profile": profile}


def _with_gaps_marked(values: NDArray) -> NDArray[np.float32]:
    return np.concatenate([np.nan_to_num(values), np.isfinite(values)], axis=-1)


def _scaled(value: float | None) -> float:
    return math.nan if value is None else math.copysign(math.log1p(abs(value)), value)


def _wording(post: Post) -> str:
    text = post.text or ""
    if len(text) > 2 * _CHARACTERS_READ:
        text = f"{text[:_CHARACTERS_READ]} {text[-_CHARACTERS_READ:]}"
    topics = ((each or "")[:_CHARACTERS_READ] for each in (post.topic, post.repost_topic))
    return " ".join(filter(None, [text, *topics]))


def _bag(text: str, platform: str) -> Bag:
    sizes = (1, 2) if platform == "weibo" else (2, 3, 4)
    runs = (text[start : start + size] for size in sizes for start in range(len(text) - size + 1))
    return bag_of([*runs, *(f"word {word}" for word in words_of(text))])


def features_of(account: Account, history: History, encoder: TitleEncoder) -> Features:
    # Reddit's scores, times and profiles differ by the data's source and year, and are left out.
    is_weibo = account.platform == "weibo"
    texts, style, counts = list(map(_wording, history.posts)), [], []
    for index, (post, text) in enumerate(zip(history.posts, texts, strict=True)):
        likeness = history.likeness[index]
        style.append(
            [
                _scaled(len(post.text or "")) / 3,
                *(_scaled(len(re.findall(mark, text))) / 2 for mark in _MARKS),
                3 * likeness.max(),
                5 * likeness.sum() / max(len(texts) - 1, 1),
                3 * likeness[max(index - 1, 0)],
            ]
        )
        kinds = post.is_repost, post.topic, post.repost_topic
        own = [_scaled(getattr(post, name)) for name in POST_COUNTS]
        own += [math.nan if post.is_repost is None else float(bool(kind)) for kind in kinds]
        counts.append(own if is_weibo else [math.nan] * len(own))
    profile = account.profile if is_weibo and account.profile else Profile()
    return Features(
        # `run` remembers no text.
        np.array([each.embedding for each in encoder.run(list(map(plain, texts)))], np.float32),
        np.array(style, np.float32),
        np.array(counts, np.float32),
        [_bag(text, account.platform) for text in texts],
        np.array([_scaled(getattr(profile, name)) for name in PROFILE_FIELDS], np.float32),
    )
