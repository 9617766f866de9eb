"""Stores posts, authors and subreddits. Every write can be repeated without harm."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from baitlens.reddit.submission import Submission
from baitlens.times import DAY

_UPSERT = """
    INSERT INTO posts VALUES (:id, :subreddit, :title, :selftext, :is_self, :domain, :created_utc,
                              :author, :score, :upvote_ratio, :scored_utc)
    ON CONFLICT (id) DO UPDATE
    SET score = excluded.score, scored_utc = excluded.scored_utc,
        upvote_ratio = coalesce(excluded.upvote_ratio, upvote_ratio)
    WHERE excluded.scored_utc > coalesce(scored_utc, 0)
"""


@dataclass
class Tally:
    """What a run did, for its closing report."""

    read: int = 0
    new: int = 0
    too_young: int = 0
    rejected: Counter[str] = field(default_factory=Counter)
    first_seen: dict[str, str] = field(default_factory=dict)

    def reject(self, reason: str, where: str) -> None:
        self.rejected[reason] += 1
        self.first_seen.setdefault(reason, where)


class Archive:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self.tally = Tally()

    def add(self, posts: Sequence[Submission]) -> None:
        """A known post keeps its text, which may since be deleted, and takes the later score."""
        rows = [post.model_dump() | _outcome(post) for post in posts]
        with self._database as database:
            database.execute("BEGIN IMMEDIATE")
            before = self._last_row()
            database.executemany(_UPSERT, rows)
            self.tally.new += self._last_row() - before
            database.executemany(
                "INSERT OR IGNORE INTO authors (name) SELECT :author WHERE :author NOT NULL", rows
            )
            database.executemany(
                "INSERT OR IGNORE INTO subreddits (name, subscribers) "
                "VALUES (:subreddit, :subreddit_subscribers)",
                rows,
            )
        self.tally.read += len(posts)
        self.tally.too_young += sum(not post.is_settled for post in posts)

    def describe_subreddit(
        self, name: str, subscribers: int | None, description: str | None
    ) -> None:
        with self._database as database:
            database.execute(
                "REPLACE INTO subreddits VALUES (?, ?, ?)", (name, subscribers, description)
            )

    def describe_authors(self, authors: Iterable[dict[str, Any]]) -> None:
        """The first figures stay: later karma includes the very scores that are to be predicted."""
        with self._database as database:
            database.executemany(
                """UPDATE authors SET link_karma = :link_karma, comment_karma = :comment_karma,
                   created_utc = :created_utc, seen_utc = :seen_utc
                   WHERE name = :name AND seen_utc IS NULL""",
                authors,
            )

    def is_described(self, author: str) -> bool:
        query = "SELECT 1 FROM authors WHERE name = ? AND seen_utc NOT NULL"
        return self._database.execute(query, [author]).fetchone() is not None

    def followed_subreddits(self) -> list[str]:
        """Those that were collected before, unlike the thousands that a dump brings."""
        query = "SELECT name FROM subreddits WHERE description NOT NULL ORDER BY name"
        return [row["name"] for row in self._database.execute(query)]

    def awaiting_scores(self, subreddit: str, now: float) -> list[str]:
        query = "SELECT id FROM posts WHERE subreddit = ? AND created_utc <= ? AND score IS NULL"
        return [row["id"] for row in self._database.execute(query, (subreddit, now - DAY))]

    def scored_posts(self, subreddits: Sequence[str], most: int) -> list[dict[str, Any]]:
        """The newest scored posts, with their authors' figures where those were known by then."""
        chosen = f"AND subreddit IN ({', '.join('?' * len(subreddits))})" if subreddits else ""
        query = f"""
            SELECT posts.*, link_karma, comment_karma,
                   max(posts.created_utc - authors.created_utc, 0) / {DAY} AS age_days
            FROM posts LEFT JOIN authors ON name = author AND seen_utc <= posts.created_utc
            WHERE score NOT NULL {chosen} ORDER BY posts.created_utc DESC LIMIT ?"""
        return [dict(row) for row in self._database.execute(query, (*subreddits, most))]

    def _last_row(self) -> int:
        return self._database.execute("SELECT max(rowid) FROM posts").fetchone()[0] or 0


def _outcome(post: Submission) -> dict[str, Any]:
    author = None if post.author in {"", "[deleted]"} else post.author
    if post.is_settled:
        return {"author": author, "scored_utc": post.read_utc}
    return {"author": author, "score": None, "upvote_ratio": None, "scored_utc": None}
