"""What goes wrong in a tab that stays open, beside other extensions, or on a redesigned site."""

import threading

import pytest
from driver import CHIP, FRONT, REDDIT, YOUTUBE, layout_of, open_card, own_page
from endurance import Feed
from local_site import as_baitlens, clickbait
from playwright.sync_api import expect

RETITLE = "title => { document.querySelector('#dashed h3 span').textContent = title; }"
TITLE = "Storm closes the coast road again"


def test_a_late_answer_never_lands_on_the_next_video(browser, local_site):
    may_answer = threading.Event()

    def judge(item):
        may_answer.wait()
        return clickbait("high", 0.9) if "BELIEVE" in item["title"] else clickbait()

    browser.configure(serverUrl=local_site(as_baitlens(judge)).url)
    page = browser.open(YOUTUBE, own_page("youtube"))
    page.evaluate("""() => new MutationObserver(() => {
        if (document.querySelector('[data-baitlens=flagged]')) document.title = 'flagged';
    }).observe(document.body, {subtree: true, childList: true})""")
    browser.wait_until(lambda: browser.requests)

    page.evaluate(RETITLE, "How waves work")
    page.evaluate("document.querySelector('#live').remove()")
    browser.wait_until(lambda: browser.summary(page)["found"] == 8)
    may_answer.set()

    expect(page.locator(f"#dashed {CHIP}")).to_have_attribute("data-baitlens", "fine")
    assert page.title() == "YouTube"


def test_a_title_is_never_edited_and_another_extensions_rewrite_is_followed(browser):
    browser.configure(sitesOff=["youtube.com"])
    page = browser.open(YOUTUBE, own_page("youtube"))
    page.evaluate("""() => {
        window.edits = 0;
        const watcher = new MutationObserver(records => (edits += records.length));
        const all = {subtree: true, childList: true, attributes: true, characterData: true};
        for (const title of document.querySelectorAll('h3')) watcher.observe(title, all);
    }""")
    browser.configure(sitesOff=[])
    browser.settle(page)
    open_card(page.locator(f"#dashed {CHIP}"))
    assert page.evaluate("edits") == 0

    page.evaluate(RETITLE, "A man spends 100 days on a raft")

    browser.wait_until(lambda: "A man spends 100 days on a raft" in browser.sent_by_title())
    expect(page.locator(f"#dashed {CHIP}")).to_have_count(1)
    assert page.evaluate("edits") == 1


def test_hovering_moves_nothing_and_a_click_follows_no_link(browser):
    page = browser.visit(FRONT, "front")
    chip, layout = page.locator(f"article:has(.cover) {CHIP}"), layout_of(page)
    page.evaluate("document.body.onclick = () => (document.title = 'followed'); null")

    open_card(chip)
    chip.click()

    assert (layout_of(page), page.url, page.title()) == (layout, FRONT, "The Harbour Post")


def test_nodes_and_listeners_do_not_pile_up(browser, local_site):
    browser.configure(serverUrl=local_site(as_baitlens(lambda _: clickbait())).url)
    feed = Feed(browser)
    feed.navigate(2)
    before = feed.memory()

    feed.navigate(12)

    browser.wait_until(lambda: feed.memory().nodes <= before.nodes + 20)
    assert feed.memory().listeners <= before.listeners


def test_a_language_that_no_model_reads_is_not_called_fine_or_bait(browser):
    page = browser.visit(YOUTUBE, "youtube")

    page.evaluate(RETITLE, "ኢትዮጵያ አዲስ የባቡር መስመር ግንባታ በሚቀጥለው ዓመት ትጀምራለች")

    expect(page.locator(f"#dashed {CHIP}")).to_have_attribute("data-baitlens", "unknown")
    expect(page.locator(f"#wiz {CHIP}")).to_have_attribute("data-baitlens", "fine")
    expect(open_card(page.locator(f"#dashed {CHIP}"))).to_contain_text("cannot judge this language")


@pytest.mark.parametrize(
    ("url", "markup"),
    [
        (YOUTUBE, f'<new-card><a href="/watch?v=a"><h3>{TITLE}</h3></a></new-card>'),
        (
            REDDIT,
            f'<div><a href="/r/sailing/comments/a/storm/">{TITLE}</a></div>'
            '<div><a href="/r/sailing/comments/a/storm/">view 12 comments</a></div>',
        ),
        (
            "https://news.ycombinator.com/",
            f'<div><a href="https://post.example/a">{TITLE}</a></div>',
        ),
        ("https://news.google.com/", f'<article><a href="./story/a">{TITLE}</a></article>'),
    ],
    ids=["youtube", "reddit", "hacker-news", "google-news"],
)
def test_a_redesigned_site_still_gets_chips(browser, url, markup):
    page = browser.open(url, f"<!doctype html><body>{markup}")

    expect(page.locator(CHIP)).to_have_count(1)
    assert list(browser.sent_by_title()) == [TITLE]
