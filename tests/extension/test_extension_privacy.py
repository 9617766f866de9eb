"""What must never leave the browser."""

import json

import pytest
from driver import ARTICLE, CHIP, FRONT, REDDIT, YOUTUBE, next_frames, open_card, own_page
from playwright.sync_api import expect

PASSWORD = '<form><input type="password"></form>'
UNDECLARED = own_page("article").replace('content="article"', 'content="website"')
SIGNED_OUT_INBOX = own_page("inbox").replace("Sign out", "")


@pytest.mark.parametrize(
    ("url", "html", "refusal"),
    [
        ("https://letters.example/view/1", own_page("inbox"), "not_news"),
        ("https://mail.letters.example/", SIGNED_OUT_INBOX, "private"),
        (ARTICLE, UNDECLARED, "not_news"),
        (ARTICLE, own_page("article") + PASSWORD, "password"),
        (FRONT, own_page("front") + PASSWORD, "password"),
        ("http://wiki/2026/03/plans", own_page("article"), "private"),
        ("http://wiki.internal/2026/03/plans", own_page("article"), "private"),
        ("https://www.reddit.com/message/inbox/", own_page("reddit"), "private"),
        ("https://chat.reddit.com/", own_page("reddit"), "private"),
        ("https://studio.youtube.com/", own_page("youtube"), "private"),
    ],
    ids=lambda value: "page" if value.startswith("<") else value,
)
def test_private_pages_send_nothing(browser, url, html, refusal):
    page = browser.open(url, html)

    browser.wait_until(lambda: (browser.summary(page) or {}).get("refusal"))
    summary = browser.settle(page)
    assert (summary["found"], summary["refusal"]) == (0, refusal)
    assert browser.requests == []


def test_a_hidden_password_field_does_not_stop_an_article(browser):
    page = browser.open(ARTICLE, f"{own_page('article')}<div hidden>{PASSWORD}</div>")

    expect(page.locator(f"{CHIP} [data-signal=mismatch]")).to_be_visible()


def test_a_page_that_keeps_the_last_articles_metadata_is_not_an_article(browser):
    canonical = f'<link rel="canonical" href="{ARTICLE}">'
    page = browser.open(ARTICLE, own_page("article") + canonical)
    expect(page.locator(f"{CHIP} [data-signal=mismatch]")).to_be_visible()
    browser.requests.clear()

    page.evaluate("""() => {
        history.pushState(null, '', '/account');
        document.querySelector('#headline').textContent = 'Your orders and your home address';
    }""")

    expect(page.locator(CHIP)).to_have_count(0)
    assert browser.settle(page)["found"] == 0
    assert browser.requests == []


@pytest.mark.parametrize(
    ("url", "name"), [(YOUTUBE, "youtube"), (REDDIT, "reddit"), (FRONT, "front")]
)
def test_no_address_is_sent_by_reading_or_hovering(browser, url, name):
    page = browser.visit(url, name)
    open_card(page.locator(CHIP).first)
    browser.wait_until(lambda: any(request.get("explain") for request in browser.requests))

    sent = json.dumps(browser.requests)
    assert [part for part in ("http", "/", '"url"', '"id"', '"fetch"') if part in sent] == []


def test_a_hidden_tab_sends_nothing_until_it_is_shown(browser):
    page = browser.visit(YOUTUBE, "youtube")
    browser.requests.clear()
    # Playwright keeps every tab visible, so the content script's view of it is changed instead.
    set_hidden = """async hidden => {
        const [tab] = await chrome.tabs.query({active: true, lastFocusedWindow: true});
        const func = value => {
            Object.defineProperty(document, 'hidden', {value, configurable: true});
            document.dispatchEvent(new Event('visibilitychange'));
        };
        await chrome.scripting.executeScript({target: {tabId: tab.id}, args: [hidden], func});
    }"""

    browser.worker.evaluate(set_hidden, True)
    page.evaluate("document.querySelector('#wiz h3 span').textContent = 'How waves work'")
    for _ in range(20):
        next_frames(page)
    assert browser.requests == []

    browser.worker.evaluate(set_hidden, False)
    browser.wait_until(lambda: "How waves work" in browser.sent_by_title())
