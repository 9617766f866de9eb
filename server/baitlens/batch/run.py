"""Checks a table's rows in chunks, several at once, and hands them back in order."""

import hashlib
import json
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any

from baitlens.batch.engines import Answer, Engine
from baitlens.batch.items import Items
from baitlens.batch.journal import Journal
from baitlens.batch.results import result_cells
from baitlens.batch.table import Row, Table
from baitlens.schema import MOST_FETCHES

_ROWS_A_CHUNK = 400
_CHARACTERS_A_CHUNK = 2**20


@dataclass
class Chunk:
    rows: list[Row] = field(default_factory=list)
    # For each row: its item, or why it has none, or None if it is empty.
    entries: list[dict[str, Any] | str | None] = field(default_factory=list)

    @property
    def items(self) -> list[dict[str, Any]]:
        return [entry for entry in self.entries if isinstance(entry, dict)]

    def checked(self, answer: Answer, signals: Sequence[str]) -> Iterator[tuple[Row, list[Any]]]:
        results = iter(answer["results"])
        for row, entry in zip(self.rows, self.entries, strict=True):
            result = next(results) if isinstance(entry, dict) else {"error": {"message": entry}}
            yield row, result_cells(signals, result, answer["models"])


def chunks(table: Table, items: Items, fetch: bool = False) -> Iterator[Chunk]:
    chunk, articles, characters = Chunk(), 0, 0
    for row in table.rows():
        entry = items.of(row)
        chunk.rows.append(row)
        chunk.entries.append(entry)
        articles += isinstance(entry, dict) and ("body" in entry or (fetch and "url" in entry))
        characters += row.characters
        is_full = len(chunk.rows) == _ROWS_A_CHUNK or characters > _CHARACTERS_A_CHUNK
        if is_full or articles == MOST_FETCHES:
            yield chunk
            chunk, articles, characters = Chunk(), 0, 0
    if chunk.rows:
        yield chunk


def answered(
    waiting: Iterator[Chunk], engine: Engine, journal: Journal | None, fetch: bool
) -> Iterator[tuple[Chunk, Answer]]:
    models = engine.executor.submit(engine.check, []).result()["models"]
    under_way: deque[tuple[Chunk, str, Future[Answer]]] = deque()

    def oldest() -> tuple[Chunk, Answer]:
        chunk, digest, future = under_way.popleft()
        answer = future.result()
        if journal:
            journal.add(digest, answer)
        return chunk, answer

    for chunk in waiting:
        digest = hashlib.sha256(
            json.dumps([models, fetch, chunk.items], sort_keys=True).encode()
        ).hexdigest()
        if journal and (kept := journal.recall(digest)):
            yield chunk, kept
            continue
        under_way.append((chunk, digest, engine.executor.submit(engine.check, chunk.items)))
        if len(under_way) >= engine.ahead:
            yield oldest()
    while under_way:
        yield oldest()
