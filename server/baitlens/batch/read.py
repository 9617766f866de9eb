"""Opens a file as a table, and reads it through once, so that a fault shows before the work."""

import gzip
import os
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import click

from baitlens.batch.read_text import read_text
from baitlens.batch.read_workbook import read_workbook
from baitlens.batch.table import MOST_COLUMNS, Options, Row, Table, is_blank, unreadable
from baitlens.errors import Refusal

LARGEST_WORKBOOK = 2**30
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "This is an old or password-protected workbook. Save it as plain xlsx.",
    b"\x1f\x8b": "The file is compressed. Unpack it first.",
}


@contextmanager
def readable_twice(source: Path, output: Path | None = None) -> Iterator[Path]:
    """The file itself, or a copy of what is piped in or gzipped."""
    with click.open_file(source, "rb") as file:
        if output and output.exists() and _is_file_at(file, output):
            raise Refusal("same_file", "The output would overwrite the input. Give another name.")
        is_packed = source.suffix.lower() == ".gz"
        if str(source) != "-" and source.is_file() and not is_packed:
            yield source
            return
        with tempfile.TemporaryDirectory() as folder:
            with (copy := Path(folder, source.stem)).open("wb") as spool:
                try:
                    shutil.copyfileobj(gzip.GzipFile(fileobj=file) if is_packed else file, spool)
                except (EOFError, zlib.error):
                    raise unreadable("The file is cut off or damaged.") from None
            yield copy


def _is_file_at(file: Any, path: Path) -> bool:
    try:
        return os.path.samestat(os.fstat(file.fileno()), path.stat())
    except OSError:  # a stream that is no file
        return False


def _filled(cells: list) -> int:
    """How many cells there are, up to the last one that is not blank."""
    count = next((len(cells) - i for i, cell in enumerate(cells[::-1]) if not is_blank(cell)), 0)
    if count > MOST_COLUMNS:
        raise unreadable(f"The file has over {MOST_COLUMNS:,} columns.")
    return count


def read_table(
    path: Path, options: Options, most_rows: int | None = None, largest: int = LARGEST_WORKBOOK
) -> Table:
    with path.open("rb") as file:
        start = file.read(4)
    for mark, message in _OTHER_FORMATS.items():
        if start.startswith(mark):
            raise unreadable(message)
    is_workbook = start == b"PK\x03\x04"
    table = read_workbook(path, options, largest) if is_workbook else read_text(path, options)

    raw_rows, named = table.rows, len(table.columns)
    width = _filled(table.columns)
    for number, row in enumerate(raw_rows(), 1):
        width = max(width, _filled(row.cells))
        table.length = table.length if row.is_empty else number
        table.characters += row.characters
        if most_rows and table.length > most_rows:
            raise unreadable(
                f"This takes up to {most_rows:,} rows. For more, use `baitlens check`."
            )

    def rows() -> Iterator[Row]:
        for row in islice(raw_rows(), table.length):
            fault = row.fault
            # In text, a cell too many mostly means that a title's comma has shifted the others.
            if not fault and not is_workbook and _filled(row.cells) > named:
                fault = "The row has more cells than the header. Put its title in quotation marks."
            yield Row((row.cells + [None] * width)[:width], fault, row.record)

    table.columns, table.rows = (table.columns + [""] * width)[:width], rows
    return table
