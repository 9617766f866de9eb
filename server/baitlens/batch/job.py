"""One run of `baitlens check FILE`, from its input to its summary."""

import os
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from typing import Any

import click
from tqdm import tqdm

from baitlens.batch.engines import Engine
from baitlens.batch.items import Items
from baitlens.batch.journal import resumable
from baitlens.batch.read import read_table
from baitlens.batch.results import result_columns
from baitlens.batch.run import answered, chunks
from baitlens.batch.table import Options, Row, Table
from baitlens.batch.write import WRITERS
from baitlens.errors import Refusal

_ENDINGS = {f".{name}": name for name in WRITERS} | {".ndjson": "jsonl"}


@contextmanager
def _readable_twice(source: Path, output: Path | None) -> Iterator[Path]:
    with click.open_file(source, "rb") as file:
        if output and output.exists() and _is_file_at(file, output):
            raise Refusal("same_file", "The output would overwrite the input. Give another name.")
        if str(source) != "-" and source.is_file():
            yield source
            return
        with tempfile.TemporaryDirectory() as folder:
            with (copy := Path(folder, "input")).open("wb") as spool:
                shutil.copyfileobj(file, spool)
            yield copy


def _is_file_at(file: Any, path: Path) -> bool:
    try:
        return os.path.samestat(os.fstat(file.fileno()), path.stat())
    except OSError:  # a stream that is no file
        return False


def check_file(
    source: Path,
    output: Path | None,
    options: Options,
    signals: tuple[str, ...],
    fetch: bool,
    engine_for: Callable[[Table], AbstractContextManager[Engine]],
) -> None:
    if output and output.suffix.lower() not in _ENDINGS:
        raise Refusal("unknown_format", f"The output's name must end in {', '.join(_ENDINGS)}.")
    if output and not output.parent.is_dir():
        raise Refusal("no_folder", f"There is no folder {output.parent}.")
    tally: Counter[str] = Counter()
    with ExitStack() as held:
        table = read_table(held.enter_context(_readable_twice(source, output)), options)
        items = Items(table, options)
        click.echo("\n".join([*table.notes, items.describe()]), err=True)
        file, journal = (
            held.enter_context(resumable(output)) if output else (sys.stdout.buffer, None)
        )
        engine = held.enter_context(engine_for(table))
        progress = held.enter_context(
            tqdm(
                total=table.length,
                unit=" rows",
                leave=False,
                mininterval=0.2 if sys.stderr.isatty() else 10,
            )
        )

        def checked() -> Iterator[tuple[Row, list[Any]]]:
            for chunk, answer in answered(chunks(table, items, fetch), engine, journal, fetch):
                yield from chunk.checked(answer, signals)
                tally["checked"] += len(chunk.items)
                tally["refused"] += sum(isinstance(entry, str) for entry in chunk.entries)
                progress.update(len(chunk.rows))

        printed = "csv" if table.format == "xlsx" else table.format
        table.from_spreadsheet &= output is not None
        write = WRITERS[_ENDINGS[output.suffix.lower()] if output else printed]
        write(file, table, result_columns(signals, table.columns), checked())
    summary = f"Checked {tally['checked']:,} row{'' if tally['checked'] == 1 else 's'}"
    if journal and journal.recalled:
        summary += f", {journal.recalled:,} of them before the interruption"
    if tally["refused"]:
        summary += f". {tally['refused']:,} could not be checked; the last column says why"
    click.echo(f"{summary}.", err=True)
