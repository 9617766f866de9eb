"""What the reader does from a card or a selection: muting, overruling and checking any text."""

import pytest
from driver import ARTICLE, CARD, CHIP, FRONT, REDDIT, YOUTUBE, exported_rows, open_card, own_page
from playwright.sync_api import expect
from stories import CHARGED, RANT

BAIT = "You Won't Believe What Divers Found Under This Pier"


def check_selection(browser, text, tab=None):
    """No test can open the browser's own menu, so its event is raised."""
    script = (
        "([selectionText, tab]) => chrome.contextMenus.onClicked.dispatch({selectionText}, tab)"
    )
    with browser.context.expect_page() as opened:
        browser.worker.evaluate(script, [text, tab])
    return opened.value


@pytest.mark.parametrize(
    ("url", "name", "source", "left"),
    [
        (YOUTUBE, "youtube", "60 Second Science", 8),
        (REDDIT, "reddit", "r/sailing", 2),
        (FRONT, "front", "post.example", 0),
    ],
)
def test_a_source_is_muted_with_one_click_and_undone_with_another(browser, url, name, source, left):
    page = browser.visit(url, name)
    chips = page.locator(CHIP)
    count = chips.count()
    card = open_card(chips.first)

    card.get_by_role("button", name=f"Mute {source}").click()
    expect(card.get_by_role("status")).to_contain_text(f"{source} is muted")
    expect(chips).to_have_count(left + 1)
    card.get_by_role("button", name="Undo").click()
    expect(chips).to_have_count(count)

    card.get_by_role("button", name=f"Mute {source}").click()
    page.keyboard.press("Escape")
    expect(chips).to_have_count(left)
    browser.open_own("options/options.html").get_by_label(f"Unmute {source}").click()
    expect(chips).to_have_count(count)


def test_a_muted_channel_is_not_sent_whatever_its_apostrophe_and_however_long_the_list(browser):
    names = [*(f"Channel {number}" for number in range(16_000)), "Sam's Knots"]
    browser.configure(muted=[{"kind": "channel", "name": name} for name in names])

    page = browser.open(YOUTUBE, own_page("youtube").replace(">Knots<", ">SAM’S Knots<"))

    assert browser.settle(page)["muted"] == 1
    assert not any(title.startswith("Splicing") for title in browser.sent_by_title())
    options = browser.open_own("options/options.html")
    options.get_by_label("Search muted sources").fill("sam's")
    expect(options.locator("#muted li")).to_have_count(1)


def test_an_outlet_is_the_same_under_any_of_its_host_names(browser):
    browser.configure(muted=[{"kind": "outlet", "name": "post.example"}])

    summary = browser.settle(browser.open("https://www1.post.example/", own_page("front")))

    assert summary["muted"] == summary["found"] > 0
    assert browser.requests == []


def test_a_verdict_marked_wrong_stays_so_and_is_exported_for_training(browser):
    page = browser.visit(FRONT, "front")
    chip = page.locator(CHIP).first

    open_card(chip).get_by_role("button", name="Wrong?").click()
    expect(chip).to_have_attribute("data-baitlens", "fine")
    page.reload()
    expect(chip).to_have_attribute("data-baitlens", "fine")

    [row] = exported_rows(browser, "Clickbait")
    assert row.pop("id") == row.pop("group")
    assert row == {
        "site": "news",
        "title": BAIT,
        "grade": 0,
        "score": 0,
        "label": 0,
        "split": "train",
    }
    assert not any("label" in item for item in browser.sent_items)

    open_card(chip).get_by_role("button", name="Undo").click()
    expect(chip).to_have_attribute("data-baitlens", "flagged")


def test_a_corrected_mismatch_is_exported_with_its_article(browser):
    section = open_card(browser.visit(ARTICLE, "article").locator(CHIP)).locator(
        "[data-signal=mismatch]"
    )

    section.get_by_role("button", name="Wrong?").click()
    expect(section).to_contain_text("Your mark stays in this browser")

    [row] = exported_rows(browser, "Mismatch")
    assert row["body"].startswith("The city council approved")


def test_selected_text_is_checked_in_a_window_of_its_own(browser):
    browser.worker.evaluate("chrome.contextMenus.update('check-selection', {enabled: true})")

    window = check_selection(browser, f"{BAIT} <img src=x>")

    expect(window.locator(CARD)).to_contain_text("Likely clickbait")
    expect(window.locator("blockquote")).to_have_text(f"{BAIT} <img src=x>")
    assert "Divers" not in window.url


def test_a_long_selection_is_judged_for_its_wording_and_its_opening_as_a_title(browser):
    text = f"The ferry is late again, as it has been every morning since the start of May. {RANT}"

    card = check_selection(browser, text).locator(CARD)

    expect(card.locator("[data-signal=manipulation][data-tone=flagged]")).to_contain_text(CHARGED)
    expect(card).to_contain_text("Read: the whole selection")
    expect(card.locator("[data-signal=mismatch]")).to_have_count(0)
    assert browser.sent_items == [
        {"site": "news", "title": text.removesuffix(f" {RANT}"), "body": text}
    ]


def test_a_short_selection_is_judged_for_its_wording_too(browser):
    section = check_selection(browser, CHARGED).locator("[data-signal=manipulation]")

    expect(section).to_have_attribute("data-tone", "flagged")


def test_without_manipulation_only_a_long_selections_first_sentence_is_sent(browser):
    browser.configure(signalsOff=["manipulation"])

    window = check_selection(browser, "The ferry is late. " + "It is often late in winter. " * 30)

    expect(window.locator(CARD)).to_be_visible()
    assert browser.sent_items == [{"site": "news", "title": "The ferry is late."}]


def test_a_selection_in_a_private_window_is_not_sent(browser):
    window = check_selection(browser, BAIT, {"incognito": True})

    expect(window.locator("#status")).to_contain_text("Nothing is sent from private windows")
    assert browser.requests == []
