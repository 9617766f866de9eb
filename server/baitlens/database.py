"""The SQLite file under `BAITLENS_HOME`, and its format version."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from baitlens.errors import SetupError

# Step N takes a file from format N to N + 1. Add steps; never edit one that was released.
_MIGRATIONS = [
    (
        """CREATE TABLE posts (
            id TEXT PRIMARY KEY, subreddit TEXT NOT NULL, title TEXT NOT NULL, selftext TEXT,
            is_self INTEGER, domain TEXT, created_utc REAL NOT NULL, author TEXT,
            score INTEGER, upvote_ratio REAL, scored_utc REAL
        )""",
        "CREATE INDEX posts_by_time ON posts (subreddit, created_utc)",
        """CREATE TABLE authors (
            name TEXT PRIMARY KEY, link_karma INTEGER, comment_karma INTEGER, created_utc REAL,
            seen_utc REAL
        )""",
        "CREATE TABLE subreddits (name TEXT PRIMARY KEY, subscribers INTEGER, description TEXT)",
    ),
    (
        "CREATE TABLE feeds (url TEXT PRIMARY KEY, headers TEXT NOT NULL)",
        """CREATE TABLE links (
            key TEXT PRIMARY KEY, url TEXT NOT NULL, title TEXT NOT NULL, published REAL NOT NULL,
            attempts_left INTEGER NOT NULL
        )""",
        # The body comes last, so that a ranking need not read past it.
        """CREATE TABLE articles (
            key TEXT PRIMARY KEY, outlet TEXT NOT NULL, published REAL, topic TEXT,
            clickbait INTEGER, mismatch INTEGER, manipulation INTEGER,
            clickbait_score REAL, mismatch_score REAL, manipulation_score REAL,
            title TEXT NOT NULL, url TEXT, evidence TEXT, models TEXT NOT NULL, body TEXT
        )""",
        "CREATE INDEX articles_by_outlet ON articles (outlet)",
        """CREATE TABLE labels (
            article TEXT NOT NULL, person TEXT NOT NULL COLLATE NOCASE, emotional INTEGER,
            argument INTEGER, seconds REAL NOT NULL, PRIMARY KEY (person, article)
        )""",
    ),
]


@contextmanager
def open_database(home: Path) -> Iterator[sqlite3.Connection]:
    path = home / "baitlens.db"
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise SetupError(f"Cannot make {home} ({error.strerror}). Set BAITLENS_HOME.") from None
    try:
        with closing(sqlite3.connect(path, timeout=60)) as database:
            database.row_factory = sqlite3.Row
            _migrate(database, path)
            yield database
    except sqlite3.DatabaseError as error:
        raise SetupError(f"Cannot use {path}: {error}.") from None


def _migrate(database: sqlite3.Connection, path: Path) -> None:
    with database:
        database.execute("BEGIN IMMEDIATE")
        version = database.execute("PRAGMA user_version").fetchone()[0]
        if version > len(_MIGRATIONS):
            raise SetupError(f"{path} was written by a newer Baitlens. Upgrade to open it.")
        for step in _MIGRATIONS[version:]:
            for statement in step:
                database.execute(statement)
        database.execute(f"PRAGMA user_version = {len(_MIGRATIONS)}")
