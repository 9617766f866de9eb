"""The card: opening it, reading it and using its buttons."""

import re
from datetime import UTC, datetime

import pytest
from driver import ARTICLE, CARD, CHIP, FRONT, REDDIT, YOUTUBE, open_card, own_page
from local_site import Reply, as_baitlens, clickbait
from playwright.sync_api import expect

JUDGED = re.compile("fine|caution|flagged")
FERRY_STORY = "/2026/03/council-approves-new-ferry-terminal"


@pytest.fixture
def publisher(local_site):
    """A site on this machine that serves the article, and what was asked of it."""
    site = local_site(lambda _: Reply(own_page("article")))
    return site.url + FERRY_STORY, site.asked


def card_of_ferry_story(browser, address):
    page = browser.open(FRONT, own_page("front").replace(FERRY_STORY, address))
    return open_card(page.locator(f"article:has(.cover) {CHIP}"))


def test_bait_is_worded_on_the_chip_and_explained_on_the_card(browser):
    page = browser.visit(FRONT, "front")
    assert not any(request.get("explain") for request in browser.requests)
    bait = page.locator(f"{CHIP}:has([data-signal=clickbait][data-tone=flagged])").first
    plain = page.locator(f"li:has-text('Central library') {CHIP}")

    expect(bait.locator(".pill")).to_have_text("Clickbait")
    expect(plain.locator(".pill")).to_have_text("")
    expect(plain).to_have_accessible_name(re.compile("Baitlens: Clickbait: Not clickbait"))
    card = open_card(bait)
    expect(card.get_by_role("heading").first).to_have_text("Likely clickbait")
    expect(card.locator("[data-signal=clickbait] li").first).to_be_visible()
    expect(card).to_contain_text("Read: title only")


def test_the_card_can_be_hovered_and_closes_when_the_pointer_leaves(browser):
    page = browser.visit(REDDIT, "reddit")
    card = open_card(page.locator(f"#link {CHIP}"))

    card.hover()
    page.wait_for_timeout(700)
    expect(card).to_be_visible()

    page.mouse.move(5, 5)
    expect(card).to_have_count(0)


def test_a_tap_opens_the_card_and_never_reaches_the_page(browser):
    page = browser.visit(REDDIT, "reddit")
    page.locator("#link").evaluate("post => { post.onclick = () => (document.title = 'followed') }")

    page.locator(f"#link {CHIP}").tap()
    expect(page.locator(CARD)).to_be_visible()
    assert (page.url, page.title()) == (REDDIT, "r/sailing")

    page.touchscreen.tap(5, 5)
    expect(page.locator(CARD)).to_have_count(0)


def test_the_card_works_by_keyboard(browser):
    page = browser.visit(FRONT, "front")
    chip, card = page.locator(CHIP).first, page.locator(CARD)

    page.locator("[data-headline]").first.focus()
    page.keyboard.press("Tab")
    expect(chip).to_be_focused()
    expect(chip).to_have_attribute("aria-expanded", "true")

    page.keyboard.press("Enter")
    expect(card).to_be_focused()
    for name in ("Wrong?", "Check the article", "Mute post.example"):
        page.keyboard.press("Tab")
        expect(card.get_by_role("button", name=name)).to_be_focused()

    for key in ("Tab", "Enter", "Escape"):
        page.keyboard.press(key)
        expect(card).to_have_count(1 if key == "Enter" else 0)
    expect(chip).to_be_focused()


@pytest.mark.parametrize(
    "corner", [f"{y}: 0; {x}: 0" for y in ("top", "bottom") for x in ("left", "right")]
)
def test_the_card_stays_on_a_small_screen(browser, corner):
    style = f"<style>#grid > #wiz {{ position: fixed; z-index: 9; {corner} }}</style>"
    page = browser.open(YOUTUBE, own_page("youtube") + style)
    page.set_viewport_size({"width": 340, "height": 420})

    box = open_card(page.locator(f"#wiz {CHIP}")).bounding_box()

    assert min(box["x"], box["y"]) >= 0
    assert box["x"] + box["width"] <= 340
    assert box["y"] + box["height"] <= 420


def test_a_forecast_is_a_range_set_against_the_real_count(browser):
    page = browser.visit(YOUTUBE, "youtube")

    section = open_card(page.locator(f"#wiz {CHIP}")).locator("[data-signal=engagement]")

    expect(section).to_contain_text(re.compile(r"beat about \d+% of similar videos"))
    expect(section).to_contain_text(re.compile(r"Forecast: \S+ to \S+ views"))
    expect(section).to_contain_text(re.compile(r"It has 1\.6M, (below|within|above) that range"))
    expect(section.locator("li").first).to_be_visible()


def test_a_young_reddit_post_is_too_early_to_compare(browser):
    now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M")
    # Points are forecast only for a subreddit that the model knows.
    html = own_page("reddit").replace("2025-06-01T00:00", now).replace("sailing", "cooking")
    page = browser.open(REDDIT, html)

    card = open_card(page.locator(f"#text {CHIP}"))

    expect(card).to_contain_text("Too early to compare")
    expect(card).not_to_contain_text("It has 3")


def test_evidence_is_quoted_and_highlighted_without_changing_the_page(browser):
    page = browser.visit(ARTICLE, "article")
    expect(page.locator(f"{CHIP} [data-signal=mismatch]")).to_have_attribute("data-tone", JUDGED)
    text_before = page.locator(".text").evaluate_all("boxes => boxes.map(box => box.innerHTML)")
    card = open_card(page.locator(CHIP))
    quote = card.locator("blockquote").first.inner_text()

    card.get_by_role("button", name="Show on the page").first.click()

    marked = "[...CSS.highlights.get('baitlens-evidence')]"
    highlighted = "".join(page.evaluate(f"{marked}.join('')").split())
    assert highlighted.startswith("".join(quote.removesuffix("…").split()))
    browser.wait_until(lambda: 0 < page.evaluate(f"{marked}[0].getBoundingClientRect().top") < 900)
    assert page.locator(".text").evaluate_all("all => all.map(box => box.innerHTML)") == text_before

    page.keyboard.press("Escape")
    assert page.evaluate("CSS.highlights.size") == 0


def test_markup_in_a_quote_stays_text(browser):
    html = re.sub(r"\.(</p>| [A-Z])", r" &lt;img src=x&gt;.\1", own_page("article"))
    page = browser.open(ARTICLE, html)

    card = open_card(page.locator(CHIP))

    expect(card.locator("blockquote").first).to_contain_text("<img src=x>")
    expect(card.locator("img")).to_have_count(0)


def test_markup_from_a_server_or_in_a_channels_name_stays_text(browser, local_site):
    reasons = [{"text": "<img src=a>", "quote": "<img src=b>"}]
    server = local_site(as_baitlens(lambda _: clickbait("high", 0.9, reasons=reasons)))
    browser.configure(serverUrl=server.url)
    page = browser.open(YOUTUBE, own_page("youtube").replace("Raft Life", "&lt;img src=c&gt;"))

    card = open_card(page.locator(f"#dashed {CHIP}"))

    expect(card).to_contain_text(re.compile("<img src=a>.*<img src=b>.*Mute <img src=c>"))
    expect(card.locator("img")).to_have_count(0)


def test_check_the_article_fetches_on_a_real_click_alone(browser, start_server, publisher):
    address, asked = publisher
    server = start_server(BAITLENS_FETCH_PRIVATE_HOSTS="127.0.0.1")
    browser.configure(serverUrl=server.url)
    card = card_of_ferry_story(browser, address)
    section = card.locator("[data-signal=mismatch]")

    section.get_by_role("button").evaluate("button => button.click()")
    expect(section).to_contain_text("Article not checked")
    section.get_by_role("button", name="Check the article").click()

    expect(section).to_have_attribute("data-tone", JUDGED)
    expect(section.locator("blockquote").first).to_be_visible()
    assert [item["url"] for item in browser.sent_items if "url" in item] == [address]
    assert [request.path for request in asked] == [FERRY_STORY]
    server.stop()


def test_an_article_that_cannot_be_fetched_is_not_called_fine(browser, publisher):
    address, asked = publisher
    section = card_of_ferry_story(browser, address).locator("[data-signal=mismatch]")
    expect(section).to_have_attribute("data-tone", "unchecked")

    section.get_by_role("button", name="Check the article").click()

    expect(section).to_have_attribute("data-tone", "unknown")
    expect(section).to_contain_text("Your server does not fetch from this address")
    assert asked == []
