"""Keeps articles with their scores, and the links that feeds announced."""

import json
import sqlite3
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from baitlens.outlets.addresses import article_key
from baitlens.outlets.choices import RANKED_SIGNALS

MOST_ATTEMPTS = 3


class Link(NamedTuple):
    url: str
    title: str
    published: float


@dataclass(frozen=True)
class Story:
    key: str
    outlet: str
    title: str
    url: str | None
    published: float | None
    body: str | None


class Store:
    """Nothing is committed here, so that a caller can make several steps one."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self.database = database

    def validators(self, feed: str) -> dict[str, str]:
        """The headers that make a request for the feed conditional."""
        row = self.database.execute("SELECT headers FROM feeds WHERE url = ?", [feed]).fetchone()
        return json.loads(row[0]) if row else {}

    def announce(self, feed: str, validators: dict[str, str], links: Iterable[Link]) -> None:
        self.database.execute("REPLACE INTO feeds VALUES (?, ?)", [feed, json.dumps(validators)])
        self.database.executemany(
            "INSERT OR IGNORE INTO links VALUES (?, ?, ?, ?, ?)",
            [(article_key(link.url), *link, MOST_ATTEMPTS) for link in links],
        )

    def waiting(self) -> list[Link]:
        query = """SELECT url, title, published FROM links WHERE attempts_left > 0
            AND NOT EXISTS (SELECT 1 FROM articles WHERE key = links.key AND body IS NOT NULL)
            ORDER BY attempts_left DESC"""
        return [Link(*row) for row in self.database.execute(query)]

    def attempted(self, link: Link, try_again: bool) -> None:
        query = "UPDATE links SET attempts_left = (attempts_left - 1) * ? WHERE key = ?"
        self.database.execute(query, [try_again, article_key(link.url)])

    def forget_title(self, key: str) -> None:
        self.database.execute("DELETE FROM articles WHERE key = ? AND body IS NULL", [key])

    def holds(self, story: Story) -> bool:
        """Whether the story would add nothing."""
        query = "SELECT body IS NOT NULL FROM articles WHERE key = ?"
        found = self.database.execute(query, [story.key]).fetchone()
        return bool(found and (found[0] or story.body is None))

    def add(
        self, story: Story, topic: str | None, result: dict[str, Any], models: dict[str, str]
    ) -> None:
        row = asdict(story) | {"topic": topic, "models": json.dumps(models)}
        for name in RANKED_SIGNALS:
            # A headline's wording is not to be set beside whole articles'.
            own = result[name] if story.body or name == "clickbait" else {}
            row |= {f"{name}_score": own.get("score"), name: own.get("flagged")}
            if name == "manipulation":
                row["evidence"] = next(iter(own.get("evidence", ())), None)
        marks = ", ".join(f":{column}" for column in row)
        self.database.execute(f"REPLACE INTO articles ({', '.join(row)}) VALUES ({marks})", row)
