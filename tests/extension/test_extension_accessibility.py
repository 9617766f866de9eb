"""WCAG 2.2 AA by axe-core, on every page and state of ours."""

import pytest
from axe import OURS, assert_accessible
from driver import ARTICLE, CHIP, FRONT, YOUTUBE, open_card
from playwright.sync_api import expect


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_chips_cards_and_the_notice(browser, scheme):
    browser.configure(bait="hide")
    for url, name, awaited in [
        (YOUTUBE, "youtube", ".effects"),
        (ARTICLE, "article", "blockquote"),
    ]:
        page = browser.visit(url, name)
        if scheme == "dark":
            page.add_style_tag(content="html { background: #0f0f0f; color: #f1f1f1; }")
            page.evaluate("document.documentElement.setAttribute('dark', '')")
        expect(page.locator(f"{CHIP} .pill").first).to_have_attribute("data-theme", scheme)
        expect(open_card(page.locator(CHIP).first).locator(awaited).first).to_be_visible()
        assert_accessible(page, OURS)

    browser.configure(bait="badge")
    page = browser.visit(FRONT, "front")
    page.emulate_media(color_scheme=scheme)
    expect(page.locator(f"{CHIP} .pill").first).to_have_attribute("data-theme", scheme)
    expect(open_card(page.locator(CHIP).first).locator("q").first).to_be_visible()
    assert_accessible(page, OURS)


@pytest.mark.parametrize(("scheme", "width"), [("light", 1000), ("dark", 320)])
def test_the_extensions_own_pages(browser, home_server, scheme, width):
    def check(page, awaited):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 900})
        expect(page.locator(awaited).first).to_be_visible()
        assert_accessible(page)
        browser.wait_until(lambda: page.evaluate("document.documentElement.scrollWidth") <= width)

    muted = [{"kind": "channel", "name": f"Channel {number}"} for number in range(60)]
    browser.configure(sitesOff=["bbc.com"], muted=muted, bait="hide")
    browser.worker.evaluate("chrome.storage.session.set({text: {text: 'You will never guess'}})")
    check(browser.open_own("selection/selection.html#text"), "[data-signal]")
    check(browser.open_own("welcome/welcome.html"), CHIP)
    check(browser.open_popup_over(browser.visit(FRONT, "front")), "#reveal")
    browser.configure(serverUrl=home_server[0])
    check(browser.open_own("options/options.html"), ".command")


def test_a_chip_is_a_named_button_outside_the_link_and_says_its_verdict_in_words(browser):
    page = browser.visit(YOUTUBE, "youtube")

    expect(page.get_by_role("button", name="Baitlens: Clickbait: ")).to_have_count(9)
    expect(page.locator("#dashed").get_by_role("button", name="Likely clickbait")).to_be_visible()
    expect(page.get_by_role("link", name="Baitlens")).to_have_count(0)
