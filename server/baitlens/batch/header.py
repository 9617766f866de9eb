"""Finds the header row, and what each column means."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any, NamedTuple

from baitlens.batch.table import is_blank, unreadable

ROWS_SEARCHED = 60
# Each field of an item, and the names that it goes by. An earlier name wins over a later one.
_NAMES = {
    "title": "title|headline|titles|headlines|video title|post title|article title"
    "|titel|titre|título|titulo|titolo|заголовок",
    "body": "body|selftext|article text|full text|article|content|text",
    "url": "url|link",
    "page_kind": "page kind",
    "site": "site|platform",
    "domain": "domain",
    "views": "views|view count",
    "likes": "likes|like count",
    "dislikes": "dislikes|dislike count",
    "comments": "comments|comment count",
    "subscribers": "subscribers|subscriber count",
    "duration_s": "duration s|duration",
    "age_days": "age days",
    "subreddit": "subreddit",
    "is_self": "is self",
    "created_utc": "created utc",
    "author": "author",
}


def _key(name: object) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", str(name)[:200]).casefold())


_KEYS = {field: list(map(_key, names.split("|"))) for field, names in _NAMES.items()}
_KNOWN = {"id"}.union(*_KEYS.values())


class Header(NamedTuple):
    likeness: tuple[int, int]
    row: int


def find_header(rows: Sequence[Sequence[Any]], column: str | None) -> Header | None:
    """A caption above the header may say "Headlines" too, but it names fewer columns."""
    titles, found = {_key(column)} if column else set(_KEYS["title"]), []
    for number, cells in enumerate(rows):
        keys = {index: _key(cell) for index, cell in enumerate(cells) if not is_blank(cell)}
        if titles & set(keys.values()):
            found.append(Header((len(set(keys.values()) & (_KNOWN | titles)), max(keys)), number))
    return max(found, key=lambda header: header.likeness, default=None)


def no_title_column(seen: Sequence[Any], column: str | None) -> Exception:
    shown = ", ".join(repr(str(cell)[:40]) for cell in seen[:8] if not is_blank(cell))
    if not shown:
        return unreadable("The file is empty.")
    if column:
        return unreadable(f"No column is named {column!r}. The file starts with {shown}.")
    return unreadable(
        f"No column is named title or headline; the file starts with {shown}. "
        "Name the column with --column, or for bare titles, one a line, give --lines."
    )


def find_column(columns: Sequence[str], *names: str) -> int | None:
    keys = list(map(_key, columns))
    return next((keys.index(key) for key in map(_key, names) if key in keys), None)


def find_fields(columns: Sequence[str], column: str | None) -> dict[str, int]:
    """Where each field of an item lies."""
    keys = list(map(_key, columns))
    wanted = [_key(column)] if column else _KEYS["title"]
    titles = [index for index, key in enumerate(keys) if key in wanted]
    titles = [index for index in titles if columns[index] == column] or titles
    if not titles:
        raise no_title_column(columns, column)
    if len(titles) > 1:
        names = " and ".join(repr(columns[index]) for index in titles)
        raise unreadable(f"{names} may each hold the titles. Rename one, or choose with --column.")
    keys[titles[0]] = ""
    fields = {
        field: keys.index(name)
        for field, names in _KEYS.items()
        for name in reversed(names)
        if name in keys
    }
    return fields | {"title": titles[0]}
