"""Reads one sheet of an xlsx workbook."""

import warnings
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from baitlens.batch.header import ROWS_SEARCHED, find_header, no_title_column
from baitlens.batch.table import Options, Row, Table, unreadable

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, LookupError, ValueError, TypeError,
           SyntaxError, OSError, RuntimeError)  # fmt: skip


@contextmanager
def _opened(path: Path, largest: int) -> Iterator[openpyxl.Workbook]:
    # Styles and extensions that the library does not know are of no concern here.
    warnings.filterwarnings("ignore", module="openpyxl")
    try:
        with path.open("rb") as file:
            if sum(part.file_size for part in zipfile.ZipFile(file).infolist()) > largest:
                message = f"The workbook unpacks to over {largest // 2**20:,} MB. Save it as CSV."
                raise unreadable(message)
            with closing(openpyxl.load_workbook(file, read_only=True, data_only=True)) as book:
                yield book
    except _DAMAGE:
        raise unreadable("This is not an xlsx workbook, or it is damaged.") from None


def _cells(sheet: Any) -> Iterator[list[Any]]:
    sheet.reset_dimensions()  # some programs state a wrong size
    for row in sheet.iter_rows(values_only=True):
        yield [unescape(cell) if isinstance(cell, str) else cell for cell in row]


def read_workbook(path: Path, options: Options, largest: int) -> Table:
    with _opened(path, largest) as book:
        openings = {
            sheet.title: list(islice(_cells(sheet), ROWS_SEARCHED))
            for sheet in book.worksheets
            if sheet.title == options.sheet
            or (not options.sheet and sheet.sheet_state == "visible")
        }
        if not openings:
            raise unreadable(f"Choose a sheet with --sheet: {', '.join(book.sheetnames)}.")
    found = {
        name: header
        for name, rows in openings.items()
        if (header := find_header(rows, options.column))
    }
    if not found:
        every_row = (row for rows in openings.values() for row in rows)
        raise no_title_column(next(filter(any, every_row), []), options.column)
    if len(found) > 1:
        raise unreadable(f"Several sheets hold titles: {', '.join(found)}. Choose with --sheet.")
    name, header = found.popitem()

    def rows() -> Iterator[Row]:
        with _opened(path, largest) as book:
            yield from map(Row, islice(_cells(book[name]), header.row + 1, None))

    columns = ["" if cell is None else str(cell) for cell in openings[name][header.row]]
    table = Table("xlsx", columns, rows, from_spreadsheet=True)
    if header.row:
        table.notes.append(f"The header is row {header.row + 1}; what is above it is left out.")
    return table
