"""Reads delimited text, JSON Lines and bare lines."""

import csv
import json
from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import chardet

from baitlens.batch.header import ROWS_SEARCHED, find_header, no_title_column
from baitlens.batch.table import LONGEST_ROW, MOST_COLUMNS, Options, Row, Table, unreadable

csv.field_size_limit(LONGEST_ROW)
_DELIMITERS = "\t,;|"  # tab first: under a lone header, a comma is part of the title
_SAMPLE_BYTES = 100_000
# Other Latin code pages are left to --encoding: short files in Windows-1252 get taken for them.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252",
              "cp1251", "cp1253", "cp1256", "cp932", "gb18030", "cp949"]  # fmt: skip


def encoding_of(path: Path) -> str | None:
    sample = b""
    with path.open("rb") as file:
        # The first accent may come after thousands of plain rows.
        for line in iter(partial(file.readline, LONGEST_ROW), b""):
            if not line.isascii() or b"\0" in line:
                sample += line
            if len(sample) > _SAMPLE_BYTES:
                break
    as_utf8 = sample.decode(errors="replace")
    if 0 < 5 * as_utf8.count("\ufffd") < sum(not each.isascii() for each in as_utf8):
        return "utf-8"  # with a stray byte, which must be refused and not garble the rest
    found = chardet.detect(sample, include_encodings=_ENCODINGS, max_bytes=len(sample) + 1)
    return found["encoding"]


def _lines(path: Path, encoding: str) -> Iterator[str]:
    try:
        with path.open(encoding=encoding, newline="") as file:
            for number, line in enumerate(iter(partial(file.readline, LONGEST_ROW + 1), ""), 1):
                if len(line) > LONGEST_ROW:
                    raise unreadable(f"Line {number:,} is over {LONGEST_ROW:,} characters long.")
                yield line.removeprefix("\ufeff")
    except (UnicodeError, LookupError):
        message = f"The file is not {encoding} throughout. Save it as UTF-8, or give --encoding."
        raise unreadable(message) from None


def _records(lines: Iterator[str], delimiter: str, spaced: bool = False) -> Iterator[Row]:
    """A row with a stray quotation mark is read as typed, and does not swallow the next ones."""
    again: deque[str] = deque()
    taken: list[str] = []

    def source() -> Iterator[str]:
        size = 0
        while size <= LONGEST_ROW and (line := again.popleft() if again else next(lines, "")):
            taken.append(line)
            size += len(line)
            yield line

    reader = partial(csv.reader, delimiter=delimiter, skipinitialspace=spaced)
    while True:
        taken.clear()
        try:
            cells = next(reader(source(), strict=True), None)
        except csv.Error:
            again.extendleft(reversed(taken[1:]))
            cells = next(reader(taken[:1], quoting=csv.QUOTE_NONE))
            yield Row(cells, "A quotation mark is never closed." if len(taken) > 1 else None)
            continue
        if cells is None:
            return
        yield Row(cells)


def _delimited(path: Path, encoding: str, column: str | None) -> Table:
    def opening(delimiter: str) -> list[list[Any]]:
        rows = _records(_lines(path, encoding), delimiter, spaced=True)
        return [row.cells[:MOST_COLUMNS] for row in islice(rows, ROWS_SEARCHED)]

    found = {each: header for each in _DELIMITERS if (header := find_header(opening(each), column))}
    if not found:
        firsts = (next(filter(any, opening(each)), []) for each in _DELIMITERS)
        raise no_title_column(max(firsts, key=len), column)
    delimiter = max(found, key=lambda each: found[each].likeness)
    above = found[delimiter].row
    names = next(islice(_records(_lines(path, encoding), delimiter), above, None)).cells
    spaced = any(name.startswith(" ") for name in names[1:])

    def rows(skipped: int = above + 1) -> Iterator[Row]:
        return islice(_records(_lines(path, encoding), delimiter, spaced), skipped, None)

    is_tsv = delimiter == "\t" and (len(names) > 1 or path.suffix.lower() == ".tsv")
    table = Table("tsv" if is_tsv else "csv", next(rows(above)).cells, rows)
    table.decimal_comma = delimiter == ";"
    if above:
        table.notes.append(f"The header is row {above + 1}; what is above it is left out.")
    return table


def _json_row(line: str) -> Row:
    try:
        record = json.loads(line) if line.strip() else None
    except (ValueError, RecursionError):
        return Row([], "This line is not valid JSON.", {"line": line.rstrip("\r\n")})
    if isinstance(record, dict) or not line.strip():
        return Row([], record=record)
    return Row([], "This line is not a JSON object.", {"line": line.rstrip("\r\n")})


def _json_lines(path: Path, encoding: str) -> Table:
    names: dict[str, Any] = {}
    for row in map(_json_row, _lines(path, encoding)):
        names |= dict.fromkeys(row.record or ())
        if len(names) > MOST_COLUMNS:
            break

    def rows() -> Iterator[Row]:
        for row in map(_json_row, _lines(path, encoding)):
            if row.record is not None:
                yield row._replace(cells=list(map(row.record.get, names)))

    return Table("jsonl", list(names), rows)


def read_text(path: Path, options: Options) -> Table:
    encoding = options.encoding or encoding_of(path)
    if encoding is None:
        raise unreadable("This is not a CSV, TSV, xlsx or JSON Lines file.")
    first = next((line.strip() for line in _lines(path, encoding) if line.strip()), "")
    if options.lines:
        table = Table(
            "csv", ["title"], lambda: (Row([each.strip()]) for each in _lines(path, encoding))
        )
    elif first in {"[", "{"} or first.startswith("[{"):
        raise unreadable("This is one JSON document. Save it as JSON Lines: one object a line.")
    elif options.records or first.startswith("{") or path.suffix.lower() in {".jsonl", ".ndjson"}:
        table = _json_lines(path, encoding)
    else:
        table = _delimited(path, encoding, options.column)
    table.from_spreadsheet = encoding.lower() != "utf-8"
    if not options.encoding and not encoding.lower().startswith("utf"):
        table.notes.append(f"Read as {encoding}. If letters look wrong, give --encoding.")
    return table
