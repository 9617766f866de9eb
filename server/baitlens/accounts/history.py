"""An account's recent posts, and how alike they are."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from baitlens.accounts.schema import Account, Post

POSTS_READ = 30
_CHARACTERS_COMPARED = 600
_GONE = {"[deleted]", "[removed]", "[ removed by reddit ]"}


@dataclass(frozen=True)
class History:
    posts: list[Post]  # newest first

    @classmethod
    def of(cls, account: Account) -> "History":
        posts = [post for post in account.posts or () if _has_content(post)]
        if all(post.created is not None for post in posts):
            posts.sort(key=lambda post: -(post.created or 0))
        return cls(posts[:POSTS_READ])

    @cached_property
    def texts(self) -> list[str]:
        return [post.text or "" for post in self.posts]

    @cached_property
    def times(self) -> list[float]:
        return sorted(post.created for post in self.posts if post.created)

    @cached_property
    def likeness(self) -> NDArray[np.float32]:
        """For each pair of posts, the share of four-character runs that they have in common."""
        runs = []
        for text in self.texts:
            # A bot's template is mostly at one of the ends.
            half = _CHARACTERS_COMPARED // 2
            ends = text if len(text) <= 2 * half else text[:half] + text[-half:]
            own = re.sub(r"\d+", "0", ends.lower())
            runs.append({own[start : start + 4] for start in range(max(len(own) - 3, bool(own)))})
        table = np.zeros((len(runs), len(runs)), dtype=np.float32)
        for first, second in zip(*np.triu_indices(len(runs), 1), strict=True):
            shared = len(runs[first] & runs[second])
            table[first, second] = shared / max(len(runs[first]) + len(runs[second]) - shared, 1)
        return table + table.T


def _has_content(post: Post) -> bool:
    text = (post.text or "").strip().lower()
    return text not in _GONE and bool(
        text or post.domain or post.topic or post.is_repost or post.pictures
    )
