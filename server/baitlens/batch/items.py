"""Turns a table's rows into the API's items."""

import re
from collections.abc import Callable
from typing import Any

from baitlens.batch import cells
from baitlens.batch.header import find_fields
from baitlens.batch.table import Options, Row, Table, is_blank
from baitlens.errors import Refusal
from baitlens.schema import SITES, parse_item

_READERS: dict[str, Callable[[object, bool], object]] = {
    **dict.fromkeys(("views", "likes", "dislikes", "comments", "subscribers"), cells.count),
    "duration_s": cells.seconds,
    "age_days": cells.number,
    "created_utc": cells.moment,
    "is_self": cells.truth,
}
_SITE_HOSTS = {"youtube.com": "youtube", "youtu.be": "youtube", "reddit.com": "reddit"}


class Items:
    def __init__(self, table: Table, options: Options) -> None:
        self._table, self._forced_site = table, options.site
        self._fields = find_fields(table.columns, options.column)
        self._usual_site = "news"
        if "site" not in self._fields and "subreddit" in self._fields:
            self._usual_site = "reddit"
        elif "site" not in self._fields and self._fields.keys() & {"views", "likes", "dislikes"}:
            self._usual_site = "youtube"

    def describe(self) -> str:
        read = [self._table.columns[index].strip() for index in sorted(self._fields.values())]
        site = self._forced_site or (None if "site" in self._fields else self._usual_site)
        return f"Columns read: {', '.join(read)}." + (f" Site: {site}." if site else "")

    def title_of(self, row: Row) -> object:
        return row.cells[self._fields["title"]]

    def of(self, row: Row) -> dict[str, Any] | str | None:
        """The row's item, or why it has none, or None for an empty row."""
        if row.is_empty or row.fault:
            return row.fault
        values = {field: row.cells[index] for field, index in self._fields.items()}
        title = values.pop("title")
        if is_blank(title):
            return "The title is empty."
        values = {field: cell for field, cell in values.items() if not cells.is_absent(cell)}
        site = self._forced_site or self._site(values.pop("site", None))
        if site not in SITES:
            return f"site: {site[:40]!r} is not {', '.join(SITES)} or a domain. Or give --site."
        item = {"title": _text(title), "site": site}
        for field in values.keys() & SITES[site].model_fields.keys() - {"site"}:
            if field != "author" or isinstance(values[field], dict):  # a name says nothing
                item[field] = values[field]
        for field in sorted(item.keys() - {"title", "site"}):
            try:
                read = _READERS.get(field)
                cell = item[field]
                item[field] = read(cell, self._table.decimal_comma) if read else _text(cell)
            except ValueError as why:
                return f"{field}: {str(values[field])[:40]!r} {why}."
        try:
            parse_item(item)
        except Refusal as refusal:
            return refusal.message
        return item

    def _site(self, cell: object) -> str:
        name = self._usual_site if cell is None else str(cell).strip().lower()
        if host := re.fullmatch(r"(?:https?://)?(?:[\w-]+\.){0,9}([\w-]+\.[a-z]+)(?:/\S*)?", name):
            return _SITE_HOSTS.get(host[1], "news")
        return name


def _text(cell: object) -> object:
    """A spreadsheet makes a number of a title such as 1984, and CRLF of a line break."""
    return cell if isinstance(cell, dict | list) else str(cell).strip().replace("\r\n", "\n")
