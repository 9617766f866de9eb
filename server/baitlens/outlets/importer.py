"""Scores and stores a file of articles that the user already has."""

import hashlib
from collections import Counter, deque
from collections.abc import Callable, Iterator
from typing import Any

from baitlens.batch import cells
from baitlens.batch.engines import Engine
from baitlens.batch.header import find_column
from baitlens.batch.items import Items
from baitlens.batch.run import Chunk, answered, chunks
from baitlens.batch.table import Options, Row, Table, unreadable
from baitlens.outlets.addresses import article_key, is_host, is_web_address, outlet_of
from baitlens.outlets.store import Store, Story
from baitlens.outlets.topics import Topics


class Importer:
    def __init__(self, table: Table, options: Options, store: Store) -> None:
        self._table, self._items, self._store = table, Items(table, options), store
        self._outlet = find_column(table.columns, "outlet", "domain", "publisher")
        self._date = find_column(table.columns, "published", "date", "published at", "pub date")
        if self._outlet is None and find_column(table.columns, "url", "link") is None:
            raise unreadable("The file needs a column named url, or one named outlet.")
        self.tally: Counter[str] = Counter()

    def run(
        self, engine: Engine, topics: Topics, on_failure: Callable[[str, str], None]
    ) -> Iterator[int]:
        """Yields the number of rows that each step dealt with."""
        steps: deque[tuple[int, list[Story]]] = deque()

        def new_chunks() -> Iterator[Chunk]:
            number = 0
            for chunk in chunks(self._table, self._items):
                new, stories = Chunk(), []
                for row, entry in zip(chunk.rows, chunk.entries, strict=True):
                    number += 1
                    story = self._story(row, entry) if isinstance(entry, dict) else entry
                    if isinstance(story, str):
                        self.tally["rejected"] += 1
                        on_failure(f"Row {number:,}", story)
                    elif story and self._store.holds(story):
                        self.tally["known"] += 1
                    elif story:
                        new.entries.append(entry)
                        stories.append(story)
                steps.append((len(chunk.rows), stories))
                yield new

        for _, answer in answered(new_chunks(), engine, None, fetch=False):
            rows, stories = steps.popleft()
            with self._store.database:
                for story, result in zip(stories, answer["results"], strict=True):
                    self.tally["known" if (known := self._store.holds(story)) else "new"] += 1
                    if not known:
                        topic = topics.of(story.title, story.body)
                        self._store.add(story, topic, result, answer["models"])
            yield rows

    def _story(self, row: Row, item: dict[str, Any]) -> Story | str:
        def cell(index: int | None) -> object:
            return None if index is None or cells.is_absent(row.cells[index]) else row.cells[index]

        url = (item.get("url") or "").strip()
        url = url if is_web_address(url) or "." not in url else f"https://{url}"
        url = url if is_web_address(url) else None
        outlet = str(cell(self._outlet) or "").strip()
        if address := outlet if is_host(outlet) else url:
            outlet = outlet_of(address)
        if not outlet:
            return "It has neither an outlet nor a url."
        try:
            date = cell(self._date)
            published = None if date is None else cells.moment(date, self._table.decimal_comma)
        except ValueError as why:
            return f"The date {str(date)[:40]!r} {why}."
        content = repr((outlet, published, item["title"], item.get("body")))
        key = article_key(url) if url else hashlib.sha256(content.encode()).hexdigest()
        return Story(key, outlet, item["title"], url, published, item.get("body"))
