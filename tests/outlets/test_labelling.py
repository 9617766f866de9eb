import gzip
import json
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from baitlens.checker import Checker
from baitlens.database import open_database
from baitlens.outlets.labels import agreement
from baitlens.settings import Settings


@pytest.fixture
def home(imported, tmp_path):
    shutil.copy(imported[1].with_name("baitlens.db"), tmp_path)
    return tmp_path


@pytest.fixture
def client(client_with, home):
    return client_with(home=home)


def label_all(client, person, labels_of, seconds=60):
    reply, seen = client.post("/label", json={"person": person}).json, []
    while shown := reply["next"]:
        seen.append(shown)
        answer = {"article": shown["key"], "labels": labels_of(shown), "seconds": seconds}
        reply = client.post("/label", json={"person": person, "answer": answer}).json
    return seen, reply


def exported(client):
    return list(
        map(json.loads, gzip.decompress(client.get("/own-labels.jsonl.gz").data).splitlines())
    )


def test_the_least_certain_comes_first_and_shows_no_verdict(client, home):
    seen, _ = label_all(client, "One", lambda _: None)
    with open_database(home) as database:
        scores = dict(map(tuple, database.execute("SELECT key, manipulation_score FROM articles")))
    doubts = [abs(scores[each["key"]] - 0.5) for each in seen]
    assert (len(seen), doubts) == (9, sorted(doubts))
    assert set(seen[0]) == {"key", "title", "body"}
    assert exported(client) == []


def test_hasty_labels_are_reported_and_left_out(client):
    label_all(client, "One", lambda _: [True, False])
    label_all(client, "Two", lambda _: [True, True])
    _, report = label_all(client, "Quick", lambda _: [False, False], seconds=0.4)
    assert {each["person"]: each["hasty"] for each in report["people"]} == {
        "One": 0,
        "Quick": 9,
        "Two": 0,
    }
    assert [report["agreement"][label]["alike"] for label in ("emotional", "argument")] == [1, 0]
    assert {(row["emotional"], row["argument"]) for row in exported(client)} == {(1, None)}


def test_alpha_matches_krippendorffs_worked_example():
    first, second = [0, 1, 0, 0, 0, 0, 0, 0, 1, 0], [1, 1, 1, 0, 0, 1, 0, 0, 0, 0]
    votes = [list(pair) for pair in zip(first, second, strict=True)]
    assert agreement([*votes, [1]])["alpha"] == pytest.approx(0.095, abs=0.001)


def test_labels_retrain_the_model(client, checker, home):
    # Against the shipped model: these people find the bridge reports badly argued.
    seen, _ = label_all(client, "One", lambda shown: [False, "bridge" in shown["title"]])
    (file := home / "own-labels.jsonl.gz").write_bytes(client.get("/own-labels.jsonl.gz").data)
    command = [sys.executable, "-m", "model_export", "adapt", file, "--models", home / "adapted"]
    subprocess.run(command, check=True)
    report = [next(each for each in seen if "bridge" in each["title"])]
    before = checker.check(report, ["manipulation"])
    after = Checker(Settings(models=home / "adapted"), ["manipulation"]).check(report)
    assert after["models"] != before["models"]
    scores = [each["results"][0]["manipulation"]["argument"] for each in (before, after)]
    assert scores[1] > 2 * scores[0]


def test_it_works_by_keyboard_alone(start_server, home, page_on):
    server = start_server(BAITLENS_HOME=str(home))
    page = page_on(server)
    page.goto("/label")
    page.get_by_label("Your name").press_sequentially("<i>Desk")
    page.keyboard.press("Enter")
    expect(page.locator("article p").first).to_be_visible()
    first = page.locator("article").inner_text()
    page.keyboard.press("e")
    expect(page.locator("#report tr").last).to_contain_text("<i>Desk1")
    assert page.locator("article").inner_text() != first
    page.keyboard.press("u")
    expect(page.locator("#report td")).to_have_count(0)
    assert page.locator("article").inner_text() == first
    server.stop()
