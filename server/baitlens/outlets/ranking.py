"""Ranks outlets by the share of their items that were flagged."""

import csv
import io
import math
import sqlite3
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

from baitlens.batch.write import defused
from baitlens.outlets.choices import FEWEST_ITEMS, MEASURES, RANKED_SIGNALS

# Each measure as SQL: 1 if flagged, 0 if not, and NULL if the item was not judged.
_FLAGS = {
    "any": "CASE WHEN coalesce(clickbait, mismatch, manipulation) IS NOT NULL "
    "THEN clickbait IS 1 OR mismatch IS 1 OR manipulation IS 1 END",
    **{name: name for name in RANKED_SIGNALS},
}
_DAY = "date(published, 'unixepoch')"
_Z = 1.96


@dataclass(frozen=True)
class Query:
    by: str = "any"
    since: date | None = None
    until: date | None = None
    topics: tuple[str, ...] = ()
    without_topics: tuple[str, ...] = ()
    fewest: int = FEWEST_ITEMS

    def condition(self) -> tuple[str, list[str]]:
        parts, values = ["1"], []
        for comparison, day in ((">=", self.since), ("<=", self.until)):
            if day:
                parts.append(f"{_DAY} {comparison} ?")
                values.append(day.isoformat())
        for test, topics in (("IN", self.topics), ("NOT IN", self.without_topics)):
            if topics:
                parts.append(f"coalesce(topic, '') {test} ({', '.join('?' * len(topics))})")
                values += topics
        return " AND ".join(parts), values


class Share(NamedTuple):
    flagged: int
    judged: int

    @property
    def value(self) -> float:
        return self.flagged / self.judged

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%, which stays honest near 0."""
        middle, total = self.flagged + _Z**2 / 2, self.judged + _Z**2
        margin = _Z * math.sqrt(self.flagged * (1 - self.value) + _Z**2 / 4)
        return max((middle - margin) / total, 0), min((middle + margin) / total, 1)


@dataclass
class Standing:
    outlet: str
    items: int
    first: str | None
    last: str | None
    shares: dict[str, Share]
    rank: int | None = None


def standings(database: sqlite3.Connection, query: Query) -> list[Standing]:
    """The ranked outlets, most flagged first, and then those with too few judged items."""
    condition, values = query.condition()
    counts = ", ".join(f"coalesce(sum({flag}), 0), count({flag})" for flag in _FLAGS.values())
    rows = database.execute(
        f"""SELECT outlet, count(*), min({_DAY}), max({_DAY}), {counts} FROM articles
        WHERE {condition} GROUP BY outlet ORDER BY count(*) DESC, outlet""",
        values,
    )
    found = []
    for outlet, items, first, last, *numbers in rows:
        shares = dict(zip(MEASURES, map(Share, numbers[::2], numbers[1::2]), strict=True))
        found.append(Standing(outlet, items, first, last, shares))
    ranked = [each for each in found if each.shares[query.by].judged >= query.fewest]
    ranked.sort(key=lambda each: -each.shares[query.by].value)
    places: dict[float, int] = {}
    for place, each in enumerate(ranked, 1):
        each.rank = places.setdefault(each.shares[query.by].value, place)
    return ranked + [each for each in found if each.rank is None]


def examples(database: sqlite3.Connection, query: Query, outlet: str) -> list[dict[str, Any]]:
    """The outlet's most clearly flagged item for each signal."""
    condition, values = query.condition()
    return [
        dict(row) | {"signal": name}
        for name in RANKED_SIGNALS
        for row in database.execute(
            f"""SELECT title, url, evidence FROM articles WHERE outlet = ? AND {name}
            AND {condition} ORDER BY {name}_score DESC LIMIT 1""",
            [outlet, *values],
        )
    ]


def as_csv(found: list[Standing]) -> str:
    writer = csv.writer(text := io.StringIO())
    parts = "flagged", "judged", "share", "low", "high"
    measured = (f"{name}_{part}" for name in MEASURES for part in parts)
    writer.writerow(["rank", "outlet", "items", "first", "last", *measured])
    for each in found:
        cells: list[object] = [each.rank, each.outlet, each.items, each.first, each.last]
        for share in each.shares.values():
            figures = (share.value, *share.interval) if share.judged else ()
            cells += share
            cells += [round(figure, 4) for figure in figures] if figures else [None] * 3
        writer.writerow(map(defused, cells))
    return text.getvalue()
