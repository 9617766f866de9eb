"""The toolbar, the popup, the options page, and a server that comes and goes."""

import pytest
from driver import CHIP, FRONT, YOUTUBE, own_page
from playwright.sync_api import expect


def toolbar_badge(browser):
    return browser.worker.evaluate("chrome.action.getBadgeText({})")


def test_an_outage_leaves_the_page_alone_and_ends_without_a_reload(browser, start_server):
    server = start_server()
    server.stop()
    browser.configure(serverUrl=server.url)
    page = browser.open(YOUTUBE, own_page("youtube"))
    untouched = page.content()

    browser.wait_until(lambda: toolbar_badge(browser) == "!")
    assert "No server answers" in browser.worker.evaluate("chrome.action.getTitle({})")
    assert page.content() == untouched

    server = start_server(port=server.port)
    expect(page.locator(CHIP)).to_have_count(9)
    assert toolbar_badge(browser) == ""
    server.stop()


def test_the_options_page_sets_and_tests_the_address(browser, extension_server):
    page = browser.open_own("options/options.html")
    address, status = page.get_by_label("Address"), page.locator("#server")
    expect(address).to_have_value(extension_server.url)

    for typed, answer in [
        ("not an address", "not an address"),
        (f"{extension_server.url}/elsewhere", "not a Baitlens server"),
        (f"localhost:{extension_server.port}/", f"Connected to localhost:{extension_server.port}"),
    ]:
        address.fill(typed)
        page.get_by_role("button", name="Connect").click()
        expect(status).to_contain_text(answer)

    expect(address).to_have_value(f"http://localhost:{extension_server.port}")
    assert browser.settle(browser.open(FRONT, own_page("front")))["checked"] > 0


def test_the_popup_counts_the_page_and_switches_the_site(browser, extension_server):
    page = browser.visit(FRONT, "front")
    count = page.locator(CHIP).count()
    popup = browser.open_popup_over(page)
    switch = popup.get_by_role("switch", name="Run on post.example")

    expect(popup.locator("#checked")).to_have_text(str(count))
    expect(popup.get_by_role("switch", name="Run on all sites")).to_be_checked()
    draft = popup.get_by_role("link", name="Test your own title")
    expect(draft).to_have_attribute("href", f"{extension_server.url}/draft")

    switch.click()
    expect(page.locator(CHIP)).to_have_count(0)
    expect(popup.locator("#page-note")).to_have_text("Baitlens is off on this site.")

    switch.click()
    expect(page.locator(CHIP)).to_have_count(count)


def test_the_options_page_switches_a_site_back_on(browser):
    browser.configure(sitesOff=["post.example"])
    page = browser.open(FRONT, own_page("front"))

    browser.open_own("options/options.html").get_by_label("Switch on post.example").click()

    assert browser.settle(page)["checked"] > 0


@pytest.mark.parametrize(
    ("url", "name", "note"),
    [(YOUTUBE, "article", "No titles were found"), (FRONT, "inbox", "not look like a news page")],
)
def test_the_popup_says_why_there_are_no_chips(browser, url, name, note):
    popup = browser.open_popup_over(browser.visit(url, name))

    expect(popup.locator("#page-note")).to_contain_text(note)
