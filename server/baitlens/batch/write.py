"""Writes a table, with its results, in each format. Text stays text in all of them."""

import csv
import io
import json
import math
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO, Any

import openpyxl
from openpyxl.cell import WriteOnlyCell

from baitlens.batch.table import Row, Table
from baitlens.errors import Refusal

Checked = Iterable[tuple[Row, list[Any]]]
Writer = Callable[[IO[bytes], Table, list[str], Checked], None]
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_HARMLESS = re.compile(r"\s*[+-]?[\d.,]*(?:[eE][+-]?\d+)?%?\s*")
_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_MOST_SHEET_ROWS, _LONGEST_SHEET_CELL = 1_048_575, 32_767
_MOST_EXACT_DIGITS = 15


def as_text(cell: object) -> str:
    if isinstance(cell, bool | dict | list):
        return json.dumps(cell, ensure_ascii=False)
    return "" if cell is None else str(cell)


def defused(cell: object) -> str:
    text = as_text(cell)
    is_formula = _FORMULA.match(text) and not (len(text) < 100 and _HARMLESS.fullmatch(text))
    return f"'{text}" if is_formula else text


@contextmanager
def _text(file: IO[bytes], encoding: str) -> Iterator[IO[str]]:
    text = io.TextIOWrapper(file, encoding, errors="backslashreplace", newline="")
    try:
        yield text
    finally:
        text.detach()


def _delimited(
    delimiter: str, file: IO[bytes], table: Table, added: list[str], rows: Checked
) -> None:
    # Excel needs the byte-order mark to read UTF-8, and scripts are better off without it.
    with _text(file, "utf-8-sig" if table.from_spreadsheet else "utf-8") as text:
        writer = csv.writer(text, delimiter=delimiter)
        writer.writerow(map(defused, table.columns + added))
        for row, results in rows:
            writer.writerow(() if row.is_empty else map(defused, row.cells + results))


def _json_lines(file: IO[bytes], table: Table, added: list[str], rows: Checked) -> None:
    keys: list[str] = []
    for number, name in enumerate(table.columns, 1):
        keys.append(name if name and name not in keys else f"{name or 'column'} {number}")
    with _text(file, "utf-8") as text:
        for row, results in rows:
            if not row.is_empty:
                own = dict(zip(keys, row.cells, strict=True)) if row.record is None else row.record
                record = own | dict(zip(added, results, strict=True))
                print(json.dumps(record, ensure_ascii=False, default=str), file=text)


def _sheet_cell(sheet: Any, value: object) -> object:
    is_inexact = (isinstance(value, int) and abs(value) >= 10**_MOST_EXACT_DIGITS) or (
        isinstance(value, float) and not math.isfinite(value)
    )
    if not is_inexact and not isinstance(value, str | dict | list):
        return value
    text = _NOT_XML.sub(lambda odd: f"_x{ord(odd[0]):04X}_", as_text(value))
    cell = WriteOnlyCell(sheet, text)
    cell.data_type = "s"
    return cell if text else None


def _workbook(file: IO[bytes], table: Table, added: list[str], rows: Checked) -> None:
    cells = (cell for row in table.rows() for cell in row.cells)
    if table.length > _MOST_SHEET_ROWS or any(len(as_text(c)) > _LONGEST_SHEET_CELL for c in cells):
        limits = f"{_MOST_SHEET_ROWS:,} rows, and {_LONGEST_SHEET_CELL:,} characters a cell"
        raise Refusal("too_large_for_xlsx", f"A sheet holds at most {limits}. Write CSV instead.")
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("Baitlens")
    sheet.freeze_panes = "A2"
    sheet.append([_sheet_cell(sheet, name) for name in table.columns + added])
    try:
        for row, results in rows:
            sheet.append([_sheet_cell(sheet, cell) for cell in row.cells + results])
    except BaseException:
        sheet.close()  # or its half-written XML complains at exit
        raise
    book.save(file)


WRITERS: dict[str, Writer] = {
    "csv": partial(_delimited, ","),
    "tsv": partial(_delimited, "\t"),
    "xlsx": _workbook,
    "jsonl": _json_lines,
}
