"""Posts with their outcomes, read through the same schema as a request."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from baitlens.schema import parse_item
from baitlens.signals.engagement.post import GONE, HACKER_NEWS, Post, community_name, post_of
from baitlens.times import DAY
from model_export.data import Row, fold

FOLDS = 6
VALIDATION = FOLDS - 1
_MOST_EARLIER_POSTS = 25


@dataclass(frozen=True)
class Sample:
    post: Post
    count: float
    fold: int
    ratio: float | None = None


def reddit_item(row: Row) -> dict[str, Any]:
    fields = {name: row.get(name) for name in ("subreddit", "domain", "is_self", "created_utc")}
    return {"site": "reddit", "title": row["title"], "body": row.get("selftext"), **fields}


def youtube_item(row: Row) -> dict[str, Any]:
    published, observed = (datetime.date.fromisoformat(row[k]) for k in ("published", "observed"))
    return {
        "site": "youtube",
        "title": row["title"],
        "subscribers": row.get("subscribers"),
        "duration_s": row.get("duration_s"),
        "age_days": max((observed - published).days, 0),
    }


def hackernews_item(row: Row) -> dict[str, Any]:
    return {"title": row["title"], "domain": HACKER_NEWS}


def with_authors(rows: Sequence[Row]) -> Iterator[tuple[Row, dict[str, Any]]]:
    """Rows, oldest first, each with an item that holds the scores its author had by then."""
    history: dict[str, list[Row]] = defaultdict(list)
    for row in sorted(rows, key=lambda row: row["created_utc"]):
        own = history[row["author"]] if row.get("author") else []
        recent = own[-_MOST_EARLIER_POSTS:]
        settled = [
            each["score"] for each in recent if each["created_utc"] <= row["created_utc"] - DAY
        ]
        author = {"recent_scores": settled, **row.get("author_figures", {})}
        yield row, reddit_item(row) | {"author": author}
        own.append(row)


def reddit(rows: Sequence[Row]) -> list[Sample]:
    """Folds are stretches of time within each subreddit, so validation has the newest posts."""
    by_community: dict[str, list[tuple[Row, dict[str, Any]]]] = defaultdict(list)
    for row, item in with_authors(rows):
        # Else the trees would learn that a post whose text is unknown is a removed one.
        if row.get("selftext") not in GONE:
            by_community[community_name(row["subreddit"])].append((row, item))
    return [
        Sample(post_from(item), row["score"], place * FOLDS // len(own), row.get("upvote_ratio"))
        for own in by_community.values()
        for place, (row, item) in enumerate(own)
    ]


def youtube(rows: Sequence[Row]) -> list[Sample]:
    return [Sample(post_from(youtube_item(r)), r["views"], fold(r["group"], FOLDS)) for r in rows]


def hackernews(rows: Sequence[Row]) -> list[Sample]:
    return [
        Sample(post_from(hackernews_item(r)), r["score"], fold(r["group"], FOLDS)) for r in rows
    ]


def post_from(item: dict[str, Any]) -> Post:
    return post_of(parse_item(item))
