"""One run of `baitlens check FILE`, from its input to its summary."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path
from typing import Any

import click
from tqdm import tqdm

from baitlens.batch.engines import Engine
from baitlens.batch.items import Items
from baitlens.batch.journal import resumable
from baitlens.batch.read import read_table, readable_twice
from baitlens.batch.results import result_columns
from baitlens.batch.run import answered, chunks
from baitlens.batch.table import Options, Row, Table
from baitlens.batch.write import WRITERS, Writer
from baitlens.errors import Refusal

_ENDINGS = {f".{name}": name for name in WRITERS} | {".ndjson": "jsonl"}


def progress_bar(table: Table) -> tqdm:
    pause = 0.2 if sys.stderr.isatty() else 10
    return tqdm(total=table.length, unit=" rows", leave=False, mininterval=pause, delay=1)


def check_output(output: Path | None) -> None:
    if output and output.suffix.lower() not in _ENDINGS:
        raise Refusal("unknown_format", f"The output's name must end in {', '.join(_ENDINGS)}.")
    if output and not output.parent.is_dir():
        raise Refusal("no_folder", f"There is no folder {output.parent}.")


def writer_for(table: Table, output: Path | None) -> Writer:
    printed = "csv" if table.format == "xlsx" else table.format
    table.from_spreadsheet &= output is not None
    return WRITERS[_ENDINGS[output.suffix.lower()] if output else printed]


def check_file(
    source: Path,
    output: Path | None,
    options: Options,
    signals: tuple[str, ...],
    fetch: bool,
    engine_for: Callable[[Table], AbstractContextManager[Engine]],
) -> None:
    check_output(output)
    tally: Counter[str] = Counter()
    with ExitStack() as held:
        table = read_table(held.enter_context(readable_twice(source, output)), options)
        items = Items(table, options)
        click.echo("\n".join([*table.notes, items.describe()]), err=True)
        file, journal = (
            held.enter_context(resumable(output)) if output else (sys.stdout.buffer, None)
        )
        engine = held.enter_context(engine_for(table))
        progress = held.enter_context(progress_bar(table))

        def checked() -> Iterator[tuple[Row, list[Any]]]:
            for chunk, answer in answered(chunks(table, items, fetch), engine, journal, fetch):
                yield from chunk.checked(answer, signals)
                tally["checked"] += len(chunk.items)
                tally["refused"] += sum(isinstance(entry, str) for entry in chunk.entries)
                tally["broken"] += sum("\n" in item["title"] for item in chunk.items)
                progress.update(len(chunk.rows))

        writer_for(table, output)(file, table, result_columns(signals, table.columns), checked())
    summary = f"Checked {tally['checked']:,} row{'' if tally['checked'] == 1 else 's'}"
    if journal and journal.recalled:
        summary += f", {journal.recalled:,} of them before the interruption"
    if tally["refused"]:
        summary += f". {tally['refused']:,} could not be checked; the last column says why"
    click.echo(f"{summary}.", err=True)
    if tally["broken"] and table.format in {"csv", "tsv"}:
        cause = "If those are separate rows, a stray quotation mark has joined them."
        click.echo(f"Titles that span lines: {tally['broken']:,}. {cause}", err=True)
