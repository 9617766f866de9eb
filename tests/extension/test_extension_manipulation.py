"""Manipulative wording, on articles, Reddit posts and linked articles."""

import re

import pytest
from axe import OURS, assert_accessible
from driver import ARTICLE, CHIP, FRONT, REDDIT, YOUTUBE, exported_rows, open_card, own_page
from local_site import Reply
from playwright.sync_api import expect
from stories import CHARGED, RANT

SECTION = "[data-signal=manipulation]"
RANTING = re.sub(r"(?s)<p data-body>.*?</p>", f"<p>{RANT}</p>", own_page("article"))
POST = "It took four hours in a light wind."


def test_a_rant_is_flagged_with_sentences_that_can_be_shown(browser):
    page = browser.open(ARTICLE, RANTING)
    expect(page.locator(f"{CHIP} {SECTION}")).to_have_text("Manipulative")

    section = open_card(page.locator(CHIP)).locator(SECTION)

    expect(section.get_by_role("heading")).to_contain_text("Plays on feelings")
    expect(section).to_contain_text("not whether it is true or whose side it takes")
    quotes = section.locator("blockquote").all_inner_texts()
    assert all(quote in RANT for quote in quotes)
    assert len(set(quotes)) == len(quotes)
    assert_accessible(page, OURS)
    section.get_by_role("button", name="Show on the page").first.click()
    assert page.evaluate("[...CSS.highlights.get('baitlens-evidence')].join('')") == quotes[0]


def test_a_plain_report_is_not_flagged(browser):
    section = open_card(browser.visit(ARTICLE, "article").locator(CHIP)).locator(SECTION)

    expect(section).to_contain_text("No sign of manipulative wording")
    expect(section.locator("blockquote")).to_have_count(0)


@pytest.mark.parametrize(("tag", "tone"), [("div", "flagged"), ("blockquote", "fine")])
def test_a_reddit_post_answers_for_its_own_words_alone(browser, tag, tone):
    html = own_page("reddit").replace(f"<p>{POST}", f"<{tag}><p>{RANT}</p></{tag}><p>{POST}")

    card = open_card(browser.open(REDDIT, html).locator(f"#text {CHIP}"))

    expect(card.locator(SECTION)).to_have_attribute("data-tone", tone)


@pytest.mark.parametrize(("url", "name"), [(FRONT, "front"), (YOUTUBE, "youtube")])
def test_bare_titles_are_not_asked_about(browser, url, name):
    card = open_card(browser.visit(url, name).locator(CHIP).first)

    expect(card.locator(SECTION)).to_have_count(0)
    assert {signal for request in browser.requests for signal in request["signals"]} == {
        "clickbait",
        "mismatch",
        "engagement",
    }


def test_check_the_article_judges_its_wording_also_without_mismatch(
    browser, start_server, local_site
):
    server = start_server(BAITLENS_FETCH_PRIVATE_HOSTS="127.0.0.1")
    story = local_site(lambda _: Reply(RANTING.replace(RANT, CHARGED, 1))).url + "/2026/03/ferry"
    html = own_page("reddit").replace("https://post.example/2026/03/ferry", story)

    for signals_off in ([], ["mismatch"]):
        browser.configure(serverUrl=server.url, signalsOff=signals_off)
        card = open_card(browser.open(REDDIT, html).locator(f"#link {CHIP}"))
        card.get_by_role("button", name="Check the article").click()

        expect(card.locator(SECTION)).to_have_attribute("data-tone", "flagged")
        expect(card).to_contain_text("Read: headline and linked article")
        expect(card.get_by_role("button", name="Show on the page")).to_have_count(0)
    server.stop()


def test_a_flag_can_be_overruled_and_exported(browser):
    page = browser.open(REDDIT, own_page("reddit").replace(POST, RANT))
    section = open_card(page.locator(f"#text {CHIP}")).locator(SECTION)

    section.get_by_role("button", name="Wrong?").click()

    expect(section.get_by_role("button", name="Undo")).to_be_visible()
    [row] = exported_rows(browser, "Manipulation")
    assert row["text"].startswith(RANT)
    assert (row["lang"], row["emotional"], row["argument"]) == ("en", 0, 0)
