"""One run of `baitlens accounts FILE`."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from baitlens.batch.job import check_output, progress_bar, writer_for
from baitlens.batch.journal import resumable
from baitlens.batch.read import read_table, readable_twice
from baitlens.batch.results import numbered
from baitlens.batch.table import Options, Row, unreadable
from baitlens.checker import Checker

_FIELDS = ("score", "flagged", "declared", "reasons", "skipped", "model")
_HISTORY = {"posts", "profile"}


def check_accounts(source: Path, output: Path | None, checker: Checker) -> None:
    check_output(output)
    with ExitStack() as held:
        path = held.enter_context(readable_twice(source, output))
        table = read_table(path, Options(records=True))
        if "platform" not in table.columns:
            raise unreadable('Give JSON Lines: an account a line, with "platform" and "posts".')
        file = held.enter_context(resumable(output))[0] if output else sys.stdout.buffer
        progress = held.enter_context(progress_bar(table))
        kept = [name for name in table.columns if name not in _HISTORY]

        def without_history(row: Row) -> Row:
            own = {name: value for name, value in (row.record or {}).items() if name in kept}
            return Row(list(map(own.get, kept)), row.fault, own)

        def checked() -> Iterator[tuple[Row, list[Any]]]:
            for row in table.rows():
                yield without_history(row), _cells(row, checker)
                progress.update()

        shown = replace(table, columns=kept, rows=lambda: map(without_history, table.rows()))
        added = numbered([*(f"bot_{field}" for field in _FIELDS), "error"], kept)
        writer_for(shown, output)(file, shown, added, checked())
    click.echo(f"Accounts read: {table.length:,}.", err=True)


def _cells(row: Row, checker: Checker) -> list[Any]:
    answer = checker.check_accounts([row.record])
    result = answer["results"][0]
    if row.fault or "error" in result:
        return [*[None] * len(_FIELDS), row.fault or result["error"]["message"]]
    own = result["bot"] | {"skipped": result["bot"].get("reason"), "model": answer["models"]["bot"]}
    own["reasons"] = " ".join(fact["text"] for fact in own.get("reasons", ())) or None
    return [*map(own.get, _FIELDS), None]
