"""Checks a pasted list or an uploaded file for the page at `/`."""

import io
import re
import tempfile
from pathlib import Path
from typing import Any

from flask import Blueprint, Response, jsonify, request

from baitlens.batch.items import Items
from baitlens.batch.read import read_table
from baitlens.batch.results import result_columns
from baitlens.batch.run import chunks
from baitlens.batch.table import Options, Row, Table
from baitlens.batch.write import WRITERS, as_text
from baitlens.checker import Judge
from baitlens.errors import Refusal
from baitlens.schema import LARGEST_REQUEST, SITES
from baitlens.service import service

blueprint = Blueprint("upload", __name__)
MOST_ROWS = 10_000
_MOST_ARTICLES = 200
_MOST_CELLS = 1_000_000
_OPTIONS = ("column", "sheet", "encoding")
_LONGEST_SHOWN = 300


@blueprint.post("/table")
def check_table() -> Response:
    with service().large.place() as judge, tempfile.TemporaryDirectory() as folder:
        if "file" not in request.files:
            raise Refusal("no_file", "Paste some titles, or choose a file.")
        request.files["file"].save(path := Path(folder, "upload"))
        said: dict[str, Any] = {name: request.form.get(name) or None for name in _OPTIONS}
        site = request.form.get("site")
        options = Options(
            **said, site=site if site in SITES else None, lines="lines" in request.form
        )
        try:
            table = read_table(path, options, MOST_ROWS, largest=2 * LARGEST_REQUEST)
            return _checked(table, Items(table, options), judge)
        except Refusal as refusal:
            raise Refusal(refusal.code, _for_the_page(refusal.message)) from None


def _for_the_page(message: str) -> str:
    """The reader's messages name the command's options, which the page has as fields."""
    message = message.replace("give --lines", "paste them")
    return re.sub(
        r"--(column|sheet|encoding|site)", lambda m: f"“{m[1].title()}” under Options", message
    )


def _checked(table: Table, items: Items, judge: Judge) -> Response:
    if table.length * len(table.columns) > _MOST_CELLS or table.characters > LARGEST_REQUEST:
        raise Refusal("too_large", "This table is too large for the page. Use `baitlens check`.")
    waiting, checker = list(chunks(table, items)), service().checker
    if sum("body" in item for chunk in waiting for item in chunk.items) > _MOST_ARTICLES:
        message = f"This takes up to {_MOST_ARTICLES} articles. For more, use `baitlens check`."
        raise Refusal("too_large", message)
    signals = list(checker.signals)
    rows: list[tuple[Row, list[Any]]] = []
    for chunk in waiting:
        rows += chunk.checked(checker.check(chunk.items, judge=judge), signals)
        service().metrics.items.inc(len(chunk.items))
    added, download = result_columns(signals, table.columns), io.BytesIO()
    table.from_spreadsheet = True  # a download is opened in one
    WRITERS["csv"](download, table, added, rows)
    return jsonify(
        notes=list(map(_for_the_page, [*table.notes, items.describe()])),
        columns=["title", *result_columns(signals, [])],
        rows=[
            [as_text(items.title_of(row))[:_LONGEST_SHOWN], *results]
            for row, results in rows
            if not row.is_empty
        ],
        csv=download.getvalue().decode(),
    )
