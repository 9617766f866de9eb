import sqlite3
from contextlib import closing

import pytest


@pytest.fixture
def stored(tmp_path):
    """Runs a query on the database that `run_cli` writes."""

    def query(sql):
        with closing(sqlite3.connect(tmp_path / "home" / "baitlens.db")) as database:
            return database.execute(sql).fetchall()

    return query


@pytest.fixture
def make_post():
    def make(number, **fields):
        return {
            "id": f"p{number}",
            "subreddit": "Kayaks",
            "title": f"Café stop number {number}",
            "selftext": "",
            "is_self": True,
            "author": f"paddler{number % 7}",
            "created_utc": 1_700_000_000 + 3_600 * number,
            "score": number,
        } | fields

    return make
