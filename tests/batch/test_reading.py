import csv
import io
import json
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from baitlens.batch.items import Items
from baitlens.batch.read import read_table
from baitlens.batch.table import LONGEST_ROW, MOST_COLUMNS, Options
from baitlens.errors import Refusal

CAFE, OWLS = "Café owner’s trick, explained; at last", 'Ten "odd" facts about owls'
CLEAN = [
    {"title": CAFE, "site": "youtube", "views": 1200},
    {"title": OWLS, "site": "youtube", "views": 3_400_000},
]


def delimited(rows, delimiter=",", ending="\r\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=ending).writerows(rows)
    return text.getvalue()


def workbook(**sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("table") / "input"

    def entries(content, **options):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        table = read_table(path, Options(**options))
        items = Items(table, Options(**options))
        return [entry for row in table.rows() if (entry := items.of(row))]

    return entries


ROWS = [["title", "views"], [CAFE, 1200], [OWLS, 3_400_000]]
SAVED = {
    "semicolons": delimited([ROWS[0], [CAFE, "1.200"], [OWLS, "3.400.000"]], ";"),
    "tabs": delimited(ROWS, "\t"),
    "byte-order mark": delimited(ROWS).encode("utf-8-sig"),
    "Windows-1252": delimited(ROWS).encode("cp1252"),
    "UTF-16": delimited(ROWS, "\t").encode("utf-16"),
    "old Mac line ends": delimited(ROWS, ending="\r"),
    "other names": delimited([[" HEADLINE ", "View Count"], *ROWS[1:]]),
    "empty rows": delimited([[], ROWS[0], ["", ""], ROWS[1], [], ROWS[2], []]),
    "a caption": delimited([["Headlines"], [], *ROWS]),
    "a separator line": "sep=;\n" + delimited(ROWS, ";"),
    "typed counts": delimited([ROWS[0], [CAFE, "1,200"], [OWLS, "3.4M views"]]),
    "xlsx": workbook(Notes=[["Made in May"]], Data=[["Survey"], *ROWS]),
    "JSON Lines": "\n".join(json.dumps({"title": t, "views": v}) for t, v in ROWS[1:]),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_as_people_save_it_reads_as_a_clean_one(read, way):
    assert read(SAVED[way]) == CLEAN


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("name,views\nOwls,3\n", "Name the column with --column"),
        ("title,headline\nOwls,Bats\n", "may each hold the titles"),
        ('[{"title": "Owls"}]', "Save it as JSON Lines"),
        (workbook(May=ROWS, June=ROWS), "Choose with --sheet"),
        (workbook(Data=ROWS)[:900], "damaged"),
        (b"\xd0\xcf\x11\xe0 old", "Save it as plain xlsx"),
        ("title\n" + "x" * (LONGEST_ROW + 1), "characters long"),
        ("title" + ",x" * MOST_COLUMNS, "columns"),
        (("title\n" + f"{CAFE}\n" * 50).encode() + b"Caf\xe9\n", "not utf-8 throughout"),
    ],
    ids=range(10),
)
def test_an_ambiguous_or_broken_file_is_refused_with_the_cause(read, content, cause):
    with pytest.raises(Refusal, match=cause):
        read(content)


def test_the_widest_table_is_read(read):
    assert read("title" + ",x" * (MOST_COLUMNS - 1) + "\nOwls") == [
        {"title": "Owls", "site": "news"}
    ]


def test_a_workbook_that_unpacks_past_the_limit_is_not_opened(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "large.xlsx", "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/sharedStrings.xml", " " * 2**21)
    with pytest.raises(Refusal, match="unpacks to over 1 MB"):
        read_table(path, Options(), largest=2**20)


def test_a_bad_row_gets_its_reason_and_spares_the_others(read):
    entries = read('title,views\n,3\nOwls,many\n"Open quote,4\nOwls, at last,5\nBats,6\n')
    assert entries[-1] == {"title": "Bats", "site": "youtube", "views": 6}
    for entry, cause in zip(entries[:-1], ["empty", "'many'", "quotation", "cells"], strict=True):
        assert cause in entry


def test_a_time_is_read_only_where_it_is_plain(read):
    plain = ["2026-03-04T10:00+01:00", "1772614800", "1.7726148E+09", "2026/03/04 09:00",
             "Wed, 04 Mar 2026 09:00:00 GMT", "March 4, 2026 9:00", "20260304090000"]  # fmt: skip
    unclear = ["46085.375", "03/04/2026", "May", "May 2026", "4 Mar 2026 09:00 XYZ"]
    rows = [["title", "subreddit", "created_utc"], *(["Owls", "aww", t] for t in plain + unclear)]
    entries = read(delimited(rows))
    assert [entry["created_utc"] for entry in entries[: len(plain)]] == [1_772_614_800] * len(plain)
    assert all("a time like" in entry for entry in entries[len(plain) :])


TITLES = st.text(st.sampled_from(list("abé“ж ,;|\t\"'\n=")), max_size=20).map(lambda t: f"A{t}z")


@given(st.lists(TITLES, min_size=1), st.sampled_from(",;\t"), st.sampled_from(["utf-8", "utf-16"]))
def test_any_titles_come_back_as_written(read, titles, delimiter, encoding):
    rows = [["id", "title"], *enumerate(titles)]
    assert [item["title"] for item in read(delimited(rows, delimiter).encode(encoding))] == titles


@given(st.sampled_from([b"", b"title,views\n", b'{"title":', b"PK\x03\x04"]), st.binary())
def test_any_bytes_are_read_or_refused(read, start, rest):
    try:
        assert all(isinstance(entry, dict | str) for entry in read(start + rest))
    except Refusal as refusal:
        assert refusal.code == "unreadable_file"
