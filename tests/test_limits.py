"""Each stated limit, just under and far over, in a process whose memory is capped."""

import subprocess
import sys

import pytest
from http_calls import call
from stories import ARTICLE, HEADLINE

from baitlens.batch.table import LONGEST_ROW, MOST_COLUMNS
from baitlens.schema import LARGEST_REQUEST, LONGEST_BODY, LONGEST_TITLE, MOST_FETCHES, MOST_ITEMS

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The cap needs prlimit")
CAP = ["prlimit", f"--data={1_500 * 2**20}", sys.executable, "-m", "baitlens"]


@pytest.fixture(scope="module")
def ask(start_server):
    server = start_server(launcher=CAP[:2], BAITLENS_FETCH="false")
    yield lambda items, **more: call(f"{server.url}/v1/check", json={"items": items, **more})
    server.stop()
    assert server.log.read_text().count("Booting worker") == 1


def repeated(text, length):
    return (text * (length // len(text) + 1))[:length]


def statuses(answer):
    return [each.get("error", {}).get("code", "ok") for each in answer.json()["results"]]


def test_items_a_request(ask):
    assert statuses(ask([{"title": "Owls"}] * MOST_ITEMS)) == ["ok"] * MOST_ITEMS
    assert ask([{}] * 1_000 * MOST_ITEMS).status == 400


@pytest.mark.parametrize("text", [ARTICLE, "a", "“ ", " 'a", ". ", "\n", "語", "ﷺ"], ids=range(8))
def test_the_length_of_a_title_and_a_body(ask, text):
    items = [
        {"title": "A" + repeated(text, LONGEST_TITLE - 1)},
        {"title": HEADLINE, "body": repeated(text, LONGEST_BODY)},
        {"title": "A" + repeated(text, 100 * LONGEST_TITLE)},
        {"title": HEADLINE, "body": repeated(text, 10 * LONGEST_BODY)},
    ]
    assert statuses(ask(items, explain=True)) == ["ok", "ok", "invalid_item", "invalid_item"]


def test_bytes_a_request(ask):
    assert statuses(ask([{"title": "Owls", "own": "x" * (LARGEST_REQUEST - 100)}])) == ["ok"]
    assert ask([{"title": "Owls", "own": "x" * 8 * LARGEST_REQUEST}]).status == 413


def test_fetches_a_request(ask):
    items = [{"title": HEADLINE, "url": f"https://a.example/{n}"} for n in range(MOST_ITEMS)]
    assert statuses(ask(items[:MOST_FETCHES], fetch=True)) == ["ok"] * MOST_FETCHES
    assert ask(items, fetch=True).json()["error"]["code"] == "too_many_fetches"


@pytest.mark.parametrize(
    ("header", "cell", "times", "said"),
    [
        ("title,own\nOwls,", "x", LONGEST_ROW - 10, "Checked 1 row"),
        ("title,own\nOwls,", "x", 25 * LONGEST_ROW, "characters long"),
        ("title", ",x", MOST_COLUMNS - 1, "Checked 0 rows"),
        ("title", ",x", 1_000 * MOST_COLUMNS, "columns"),
    ],
)
def test_the_size_of_a_files_row(header, cell, times, said):
    command = [*CAP, "check", "--signals=clickbait"]
    run = subprocess.run(command, input=header + cell * times, capture_output=True, text=True)
    assert said in run.stderr.splitlines()[-1]
