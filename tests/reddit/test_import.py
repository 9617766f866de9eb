import gzip
import json
import subprocess
import sys
import time
from contextlib import suppress
from sqlite3 import OperationalError

import pytest

from baitlens.reddit import dumps
from baitlens.reddit.dumps import zstd


def lines(posts):
    return "".join(json.dumps(post, ensure_ascii=False) + "\n" for post in posts)


def listing(posts):
    return {"kind": "Listing", "data": {"children": [{"kind": "t3", "data": p} for p in posts]}}


def long_window(content):
    packer = zstd.ZstdCompressor(options={zstd.CompressionParameter.window_log: 28})
    return packer.compress(content) + packer.flush()


FORMS = {
    "plain": lambda posts: lines(posts).encode(),
    "gzip": lambda posts: gzip.compress(lines(posts).encode()),
    "zstd with a long window": lambda posts: long_window(lines(posts).encode()),
    "BOM, CRLF, blank lines": lambda posts: (
        lines(posts).replace("\n", "\r\n\r\n").encode("utf-8-sig")
    ),
    "UTF-16": lambda posts: lines(posts).encode("utf-16"),
    "times as text": lambda posts: lines(
        p | {"created_utc": str(p["created_utc"])} for p in posts
    ).encode(),
    "listing": lambda posts: json.dumps(listing(posts)).encode(),
    "indented listing": lambda posts: json.dumps(listing(posts), indent=2).encode(),
    "array": lambda posts: json.dumps(posts, indent=1).encode(),
    "search reply": lambda posts: json.dumps({"data": posts}).encode(),
}


@pytest.fixture
def load(run_cli, tmp_path):
    def run(content, *options):
        path = tmp_path / "dump"
        path.write_bytes(content if isinstance(content, bytes) else lines(content).encode())
        return run_cli("reddit", "import", path, *options)

    return run


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_posts_and_a_rerun_doubles_none(load, stored, make_post, form):
    content = FORMS[form]([make_post(1), make_post(2)])
    assert "2 new" in load(content).stdout
    assert "0 new" in load(content).stdout
    assert stored("SELECT id, subreddit, title, score FROM posts") == [
        ("p1", "kayaks", "Café stop number 1", 1),
        ("p2", "kayaks", "Café stop number 2", 2),
    ]
    assert stored("SELECT count(*) FROM authors") == [(2,)]
    assert stored("SELECT name FROM subreddits") == [("kayaks",)]


def test_rejected_rows_are_counted_by_reason(load, stored, make_post):
    bad = [make_post(2, score="lots"), {"id": "c", "body": "hi"}, {"id": "d", "body": "ho"}, 5]
    content = (
        lines([make_post(1), *bad]).encode() + b"{broken\n" + lines([make_post(3)]).encode("cp1252")
    )
    output = load(content).stdout
    assert "Rejected 6." in output
    assert "2 × a comment, not a post (first at dump, line 3)" in output
    assert "1 × score: Input should be a valid integer" in output
    assert "1 × not valid JSON (first at dump, line 6)" in output
    assert stored("SELECT id FROM posts") == [("p1",)]


def test_only_a_score_read_a_day_later_counts_and_the_latest_wins(load, stored, make_post):
    def read(hours, **fields):
        return make_post(1, retrieved_on=make_post(1)["created_utc"] + 3_600 * hours, **fields)

    load([read(1, score=2, selftext="Fish &amp; chips")])
    assert stored("SELECT score FROM posts") == [(None,)]
    second_reading = {"retrieved_2nd_on": make_post(1)["created_utc"] + 3_600 * 36}
    load([read(0, score=90, _meta=second_reading, selftext="[deleted]"), read(25, score=70)])
    assert stored("SELECT score, selftext FROM posts") == [(90, "Fish & chips")]


def test_a_subreddit_can_be_picked_out(load, stored, make_post):
    load([make_post(1), make_post(2, subreddit="Canoes")], "--subreddit", "r/CANOES")
    assert stored("SELECT id FROM posts") == [("p2",)]


@pytest.mark.parametrize("pack", [gzip.compress, long_window])
def test_a_cut_off_download_says_so(load, make_post, pack):
    result = load(pack(lines(map(make_post, range(500))).encode())[:-200])
    assert result.exit_code == 1
    assert "cut short" in result.output


def test_an_endless_record_and_a_file_without_posts_are_refused(load, monkeypatch):
    assert "No posts were found" in load(b"id,title\n1,Hello\n").output
    monkeypatch.setattr(dumps, "LONGEST_RECORD", 1_000)
    assert "Save one post a line" in load(b"x" * 2_000).output


def test_a_newer_database_is_left_alone(load, stored, make_post):
    load([make_post(1)])
    stored("PRAGMA user_version = 99")
    assert "newer Baitlens" in load([make_post(2)]).output
    assert stored("SELECT count(*) FROM posts") == [(1,)]


def test_a_killed_import_finishes_on_the_next_run(run_cli, stored, make_post, tmp_path):
    path = tmp_path / "dump"
    path.write_text(lines(map(make_post, range(20_000))), encoding="utf-8")
    with subprocess.Popen([sys.executable, "-m", "baitlens", "reddit", "import", path]) as process:
        while process.poll() is None:
            with suppress(OperationalError):
                if stored("SELECT 1 FROM posts LIMIT 1"):
                    process.kill()
            time.sleep(0.01)
    run_cli("reddit", "import", path)
    assert stored("SELECT count(*), sum(score) FROM posts") == [(20_000, sum(range(20_000)))]
