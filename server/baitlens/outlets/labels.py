"""People's labels of stored articles: what to show next, how well they agree, and the export."""

import gzip
import hashlib
import json
import sqlite3
from collections import defaultdict
from typing import Any

from baitlens.language import language_of
from baitlens.signals.manipulation.encoder import LABELS

# About a thousand words a minute, which is beyond even skimming.
_CHARACTERS_A_SECOND = 100
_IS_HASTY = f"seconds < max(2, length(body) / {_CHARACTERS_A_SECOND})"
_GIVEN = "labels JOIN articles ON key = article WHERE emotional IS NOT NULL"
_ONE_TEST_ROW_IN = 5


def next_article(database: sqlite3.Connection, person: str) -> dict[str, Any] | None:
    """The least certain one that this person has not seen. It holds no verdict, and no outlet."""
    row = database.execute(
        """SELECT key, title, body FROM articles WHERE key = (
            SELECT key FROM articles WHERE manipulation_score IS NOT NULL
            AND key NOT IN (SELECT article FROM labels WHERE person = ?)
            ORDER BY abs(manipulation_score - 0.5), key LIMIT 1)""",
        [person],
    ).fetchone()
    return dict(row) if row else None


def record(
    database: sqlite3.Connection,
    person: str,
    article: str,
    answers: tuple[bool | None, bool | None],
    seconds: float,
) -> None:
    """Answers of None mean that the article was skipped."""
    with database:
        query = "REPLACE INTO labels SELECT key, ?, ?, ?, ? FROM articles WHERE key = ?"
        database.execute(query, [person, *answers, seconds, article])


def take_back(database: sqlite3.Connection, person: str, article: str) -> None:
    with database:
        database.execute("DELETE FROM labels WHERE person = ? AND article = ?", [person, article])


def _votes(database: sqlite3.Connection) -> dict[str, dict[str, list[int]]]:
    """For each article and label, the answers of those who took the time to read."""
    votes: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    query = f"SELECT article, emotional, argument FROM {_GIVEN} AND NOT {_IS_HASTY}"
    for row in database.execute(query):
        for label in LABELS:
            votes[row["article"]][label].append(row[label])
    return votes


def agreement(votes: list[list[int]]) -> dict[str, float | None]:
    """The share of pairs that agree, and Krippendorff's alpha, on articles with several votes."""
    shared = [each for each in votes if len(each) > 1]
    total, yes = sum(map(len, shared)), sum(map(sum, shared))
    if not total:
        return {"articles": 0, "alike": None, "alpha": None}
    observed = sum(2 * sum(v) * (len(v) - sum(v)) / (len(v) - 1) for v in shared) / total
    expected = 2 * yes * (total - yes) / (total * (total - 1))
    alpha = 1 - observed / expected if expected else None
    return {"articles": len(shared), "alike": 1 - observed, "alpha": alpha}


def report(database: sqlite3.Connection) -> dict[str, Any]:
    people = database.execute(
        f"SELECT person, count(*) AS labels, sum({_IS_HASTY}) AS hasty FROM {_GIVEN} GROUP BY 1"
    )
    votes = _votes(database).values()
    return {
        "people": list(map(dict, people)),
        "agreement": {label: agreement([each[label] for each in votes]) for label in LABELS},
    }


def export(database: sqlite3.Connection) -> bytes:
    """Gzipped JSON Lines with the majority's labels. A tie is left unknown."""
    lines = []
    for key, votes in _votes(database).items():
        query = "SELECT title, body, outlet FROM articles WHERE key = ?"
        title, text, outlet = database.execute(query, [key]).fetchone()
        name = hashlib.sha256(key.encode()).hexdigest()[:16]
        row = {"id": name, "group": name, "title": title, "text": text, "outlet": outlet}
        row |= {"lang": language_of(text)}
        row["split"] = "train" if int(name, 16) % _ONE_TEST_ROW_IN else "test"
        for label, given in votes.items():
            row[label] = None if 2 * sum(given) == len(given) else int(2 * sum(given) > len(given))
        lines.append(json.dumps(row) + "\n")
    return gzip.compress("".join(lines).encode())
