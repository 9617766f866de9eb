import io
import json

import pytest
from playwright.sync_api import expect
from stories import ARTICLE, BAIT, DECIDING, PLAIN

from baitlens.runtime import SHIPPED_MODELS
from baitlens.web.upload import MOST_ROWS

MARKUP = '<img src=x onerror="document.title=1"> is what I found'


@pytest.fixture(scope="module")
def server(start_server):
    running = start_server()
    yield running
    running.stop()


@pytest.fixture
def page(page_on, server):
    return page_on(server)


def draft(page, subreddit, *titles):
    page.goto("/draft")
    page.get_by_label("Subreddit").fill(subreddit)
    page.get_by_label("When").fill("2026-03-04T09:00")
    page.get_by_label("Titles").fill("\n".join(titles))
    page.get_by_role("button", name="Compare").click()
    return page.locator("#results")


def test_a_title_and_its_article_are_checked(page):
    page.goto("/")
    page.get_by_label("Title", exact=True).fill(BAIT)
    page.get_by_role("button", name="Check", exact=True).click()
    expect(page.locator("#results")).to_contain_text("Holds back the key fact")
    expect(page.locator("#results")).to_contain_text("Only the title was given")

    page.get_by_label("Title", exact=True).fill("Harbour bridge to close for two years of repairs")
    page.get_by_label("The article's text").fill(ARTICLE)
    page.get_by_role("button", name="Check", exact=True).click()
    expect(page.locator("blockquote").first).to_have_text(DECIDING)


def test_pasted_lines_become_a_table_to_sort_and_download(page):
    page.goto("/")
    page.get_by_label("Paste headlines").fill(f"{PLAIN}\n{MARKUP}\n\n{BAIT}\n=1+1 is two")
    page.get_by_role("button", name="Score the list").click()
    titles = page.locator("#table tbody td:first-child")
    expect(titles).to_have_text([PLAIN, MARKUP, BAIT, "=1+1 is two"])
    page.locator("#table thead").get_by_role("button", name="Clickbait").first.click()
    expect(titles.first).to_have_text(BAIT)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    lines = download.value.path().read_text(encoding="utf-8-sig").splitlines()
    assert lines[0].startswith("title,clickbait_score")
    assert lines[-1].startswith("'=1+1 is two,")


def test_a_file_is_checked_as_it_was_saved(page):
    page.goto("/")
    content = "Headline;Views\nCafé opens at last;1.200\n".encode("cp1252")
    file = {"name": "list.csv", "mimeType": "text/csv", "buffer": content}
    page.get_by_label("Or choose a file").set_input_files(file)
    page.get_by_role("button", name="Score the list").click()
    expect(page.locator("#table tbody td:first-child")).to_have_text(["Café opens at last"])


def test_the_page_takes_rows_up_to_its_limit(client):
    def upload(rows):
        return client.post(
            "/table", data={"file": (io.BytesIO(b"title\n" + b"Owls\n" * rows), "a")}
        )

    assert len(upload(MOST_ROWS).json["rows"]) == MOST_ROWS
    assert "baitlens check" in upload(100 * MOST_ROWS).json["error"]["message"]


def test_the_api_reference_is_readable_without_a_network(page):
    page.goto("/api")
    for shown in ("/v1/check", "subscribers", "upvote_ratio", "Retry-After"):
        expect(page.locator("main")).to_contain_text(shown)


def test_titles_are_compared_side_by_side_over_the_users_own_week(page):
    sent = []
    page.on("request", lambda request: request.post_data and sent.append(request.post_data_json))
    results = draft(page, "r/College", "I got into my dream school!", MARKUP)
    expect(results.locator(".week td")).to_have_count(7 * 24)
    expect(results.locator(".candidate h3")).to_have_text(["I got into my dream school!", MARKUP])
    for shown in ("points", "upvoted", "The title", "The subreddit"):
        expect(results.locator(".candidate").first).to_contain_text(shown)
    expect(results).to_contain_text("posts in r/college, from 20")
    expect(results).to_contain_text("Asia/Tokyo")
    monday_midnight_in_tokyo = 1_772_377_200
    assert sent[1]["items"][0]["created_utc"] == monday_midnight_in_tokyo


def test_it_says_when_titles_are_alike_and_the_subreddit_is_unknown(page):
    results = draft(page, "constructor", "It’s my first kayak trip", "It's my first kayak trip")
    expect(results).to_contain_text("No real difference between these titles")
    expect(results).to_contain_text("r/constructor is not in the data")
    expect(results).not_to_contain_text("points")


def test_the_dashboard_shows_the_recorded_figures(page):
    page.goto("/dashboard")
    for folder in SHIPPED_MODELS.iterdir():
        measures = json.loads((folder / "evaluation.json").read_bytes())["measures"]
        row = page.locator(f"#{folder.name} tbody tr").first
        shown = row.locator("strong").inner_text()
        value = float(shown.removesuffix("%")) / (100 if "%" in shown else 1)
        assert value == pytest.approx(measures[0]["value"], abs=1e-3)
        for baseline in measures[0]["baselines"]:
            expect(row).to_contain_text(baseline)
    expect(page.locator("#engagement figure")).to_have_count(4)
    expect(page.locator("#engagement")).to_contain_text("Hour and weekday")
