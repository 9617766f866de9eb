"""What each setting does to an open page, and taking the settings elsewhere."""

import json

import pytest
from driver import ARTICLE, CHIP, FRONT, YOUTUBE, open_card, own_page
from local_site import as_baitlens, clickbait
from playwright.sync_api import expect

FLAGGED = "[data-baitlens=flagged]"
GRADES = {"How tides": ("medium", 0.45), "Why lighth": ("high", 0.6), "You WON'T ": ("high", 0.9)}


@pytest.fixture
def graded_page(browser, local_site):
    """Nine videos, of which one is somewhat baity, one bait and one plainly bait."""

    def judge(item):
        grades = [grade for start, grade in GRADES.items() if item["title"].startswith(start)]
        return clickbait(*grades[0]) if grades else clickbait()

    browser.configure(serverUrl=local_site(as_baitlens(judge)).url)
    return browser.visit(YOUTUBE, "youtube")


def opacity_of(locator):
    return locator.evaluate("""element => {
        let opacity = 1;
        for (let box = element; box; box = box.parentElement)
            opacity *= getComputedStyle(box).opacity;
        return opacity;
    }""")


def test_sensitivity_moves_the_line_between_flagged_and_not(browser, graded_page):
    options = browser.open_own("options/options.html")

    for choice, count in [("Low", 1), ("High", 3), ("Normal", 2)]:
        options.get_by_role("radio", name=choice, exact=True).check()
        expect(graded_page.locator(FLAGGED)).to_have_count(count)


def test_chips_can_be_kept_to_flagged_items(browser, graded_page):
    browser.open_own("options/options.html").get_by_label("Only flagged").check()

    expect(graded_page.locator(CHIP)).to_have_count(2)
    assert browser.summary(graded_page)["checked"] == 9


def test_a_signal_that_is_off_is_neither_shown_nor_sent_its_text(browser):
    options = browser.open_own("options/options.html")
    for signal in ("Mismatch", "Manipulation", "Engagement"):
        options.get_by_role("switch", name=signal).uncheck()
    browser.wait_until(lambda: len(browser.stored("signalsOff") or []) == 3)

    card = open_card(browser.visit(ARTICLE, "article").locator(CHIP))

    expect(card.locator("section")).to_have_attribute("data-signal", "clickbait")
    assert browser.requests[-1]["signals"] == ["clickbait"]
    assert not any("body" in item for item in browser.sent_items)


def test_dimmed_bait_keeps_a_clear_chip_and_returns_under_the_pointer(browser, graded_page):
    title = graded_page.locator("#dashed h3")

    browser.configure(bait="dim")

    browser.wait_until(lambda: opacity_of(title) < 0.5)
    assert opacity_of(graded_page.locator(f"#dashed {CHIP}")) == 1
    assert opacity_of(graded_page.locator("#wiz h3")) == 1
    title.hover()
    assert opacity_of(title) == 1


def test_hidden_bait_is_counted_and_revealed_from_the_page_or_the_popup(browser, graded_page):
    bait, notice = (
        graded_page.locator("#dashed"),
        graded_page.get_by_role("region", name="Baitlens"),
    )

    browser.configure(bait="hide")
    expect(bait).to_be_hidden()
    expect(notice).to_contain_text("2 hidden")

    notice.get_by_role("button", name="Show").click()
    expect(bait.locator(CHIP)).to_be_visible()

    browser.open_popup_over(graded_page).get_by_role("button", name="Hide again").click()
    expect(bait).to_be_hidden()


def test_a_hidden_card_that_is_reused_for_a_plain_video_comes_back(browser, graded_page):
    browser.configure(bait="hide")
    expect(graded_page.locator("#dashed")).to_be_hidden()

    graded_page.evaluate("document.querySelector('#dashed h3 span').textContent = 'How waves work'")

    expect(graded_page.locator("#dashed [data-baitlens=fine]")).to_be_visible()


def test_switching_off_gives_back_what_was_hidden(browser):
    browser.configure(bait="hide", sitesOff=["post.example"])
    page = browser.open(FRONT, own_page("front"))
    untouched = page.content()
    browser.configure(sitesOff=[])
    expect(page.get_by_text("What Divers Found")).to_be_hidden()

    browser.configure(sitesOff=["post.example"])

    browser.wait_until(lambda: page.content() == untouched)
    assert page.evaluate("document.adoptedStyleSheets.length") == 0


def test_the_article_being_read_is_never_hidden(browser, local_site):
    server = local_site(as_baitlens(lambda _: clickbait("high", 0.9)))
    browser.configure(serverUrl=server.url, bait="hide")

    page = browser.visit(ARTICLE, "article")

    expect(page.locator(FLAGGED)).to_be_visible()
    expect(page.locator("#headline")).to_be_visible()


def test_settings_survive_export_and_import_and_a_damaged_file_changes_nothing(browser, tmp_path):
    chosen = {
        "bait": "dim",
        "sitesOff": ["bbc.com"],
        "muted": [{"kind": "channel", "name": "Knots"}],
    }
    browser.configure(**chosen)
    page = browser.open_own("options/options.html")
    with page.expect_download() as download:
        page.get_by_role("button", name="Export settings").click()
    download.value.save_as(exported := tmp_path / "settings.json")
    browser.configure(bait="hide", sitesOff=[], muted=[])
    damaged = tmp_path / "damaged.json"
    damaged.write_text(json.dumps(json.loads(exported.read_text()) | {"muted": [1]}))

    for file, said, bait in [(damaged, "is damaged", "hide"), (exported, "Imported", "dim")]:
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Import settings").click()
        chooser.value.set_files(file)
        expect(page.locator("#import-status")).to_contain_text(said)
        expect(page.locator(f"#bait-{bait}")).to_be_checked()

    assert {name: browser.stored(name) for name in chosen} == chosen
