"""How chips sit on a page and follow it."""

import pytest
from driver import ARTICLE, CHIP, FRONT, REDDIT, YOUTUBE, layout_of, own_page
from playwright.sync_api import expect

ADD_CARDS = """count => {
    const model = document.querySelector('#wiz');
    for (let number = 0; number < count; number++) {
        const card = model.cloneNode(true);
        card.querySelector('[data-baitlens]').remove();
        card.id = `added-${number}`;
        card.querySelector('h3 span').textContent = `Tide table number ${number}`;
        model.parentElement.append(card);
    }
}"""
COVERED_TEXT = """() => {
    const chips = [...document.querySelectorAll('[data-baitlens]')]
        .map(chip => chip.shadowRoot.querySelector('.pill').getBoundingClientRect());
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const covered = [];
    for (let node; (node = walker.nextNode()); ) {
        if (!node.data.trim()) continue;
        const range = new Range();
        range.selectNodeContents(node);
        const end = node.parentElement.closest('h3')?.getBoundingClientRect().bottom ?? Infinity;
        const overlaps = line => line.bottom <= end + 1 && chips.some(chip =>
            Math.min(line.right, chip.right) - Math.max(line.left, chip.left) > 3 &&
            Math.min(line.bottom, chip.bottom) - Math.max(line.top, chip.top) > 3);
        if ([...range.getClientRects()].some(overlaps)) covered.push(node.data);
    }
    return covered;
}"""


@pytest.mark.parametrize(
    ("url", "name", "site"),
    [
        (YOUTUBE, "youtube", "youtube.com"),
        (REDDIT, "reddit", "reddit.com"),
        (FRONT, "front", "post.example"),
        (ARTICLE, "article", "post.example"),
    ],
)
def test_chips_move_nothing_cover_nothing_and_leave_no_trace(browser, url, name, site):
    browser.configure(sitesOff=[site])
    page = browser.open(url, own_page(name))
    untouched_html, untouched_layout = page.content(), layout_of(page)
    assert browser.requests == []

    browser.configure(sitesOff=[])
    assert browser.settle(page)["checked"] > 0
    assert layout_of(page) == untouched_layout
    assert page.evaluate(COVERED_TEXT) == []
    expect(page.locator(f":is(a, h1, h2, h3) {CHIP}")).to_have_count(0)

    browser.configure(sitesOff=[site])
    expect(page.locator(CHIP)).to_have_count(0)
    assert page.content() == untouched_html


def test_chips_follow_their_titles_when_the_window_narrows(browser):
    page = browser.visit(FRONT, "front")

    page.set_viewport_size({"width": 700, "height": 900})

    browser.wait_until(lambda: page.evaluate(COVERED_TEXT) == [])
    boxes = [chip.bounding_box() for chip in page.locator(CHIP).all()]
    assert all(box["x"] + box["width"] <= 700 for box in boxes)


def test_chips_on_a_shelf_stay_with_cards_that_are_scrolled_aside(browser):
    shelf = """<style>
        #grid { display: block; overflow: hidden; white-space: nowrap; }
        #grid > * { display: inline-block; width: 300px; white-space: normal; vertical-align: top; }
    </style>"""
    page = browser.open(YOUTUBE, own_page("youtube") + shelf)
    assert browser.settle(page)["checked"] == 9

    for card in page.locator(f"#grid > :has({CHIP})").all():
        box, chip = card.bounding_box(), card.locator(CHIP).bounding_box()
        assert box["x"] <= chip["x"] < box["x"] + box["width"]


def test_only_items_near_the_viewport_are_sent(browser):
    page = browser.visit(YOUTUBE, "youtube")

    page.evaluate(ADD_CARDS, 200)
    expect(page.locator(f"#added-0 {CHIP}")).to_be_visible()
    browser.settle(page)
    assert "Tide table number 199" not in browser.sent_by_title()

    page.locator("#added-199").scroll_into_view_if_needed()
    expect(page.locator(f"#added-199 {CHIP}")).to_be_visible()
    expect(page.locator(f"#added-0 {CHIP}")).to_have_count(1)


def test_a_reused_card_loses_the_chip_of_its_last_video(browser):
    page = browser.visit(YOUTUBE, "youtube")
    old_chip = page.locator(f"#wiz {CHIP}").element_handle()

    page.evaluate("""() => {
        for (const link of document.querySelectorAll('#wiz a')) link.href = '/watch?v=next';
        document.querySelector('#wiz h3 span').firstChild.data = 'How waves work';
    }""")

    browser.wait_until(lambda: "How waves work" in browser.sent_by_title())
    expect(page.locator(f"#wiz {CHIP}")).to_have_count(1)
    assert not old_chip.evaluate("chip => chip.isConnected")


def test_removed_items_are_forgotten(browser):
    page = browser.visit(YOUTUBE, "youtube")

    page.evaluate("document.querySelector('#grid').replaceChildren()")

    assert browser.settle(page)["found"] == 0


def test_a_chip_that_the_page_throws_out_comes_back_unasked(browser):
    page = browser.visit(FRONT, "front")
    count, requests = page.locator(CHIP).count(), len(browser.requests)

    page.locator(CHIP).evaluate_all("chips => chips.forEach(chip => chip.remove())")

    expect(page.locator(CHIP)).to_have_count(count)
    assert len(browser.requests) == requests


def test_chips_take_on_the_pages_theme(browser):
    page = browser.visit(YOUTUBE, "youtube")
    pill = page.locator(f"#wiz {CHIP} .pill")
    expect(pill).to_have_attribute("data-theme", "light")

    page.evaluate("document.documentElement.setAttribute('dark', '')")

    expect(pill).to_have_attribute("data-theme", "dark")
