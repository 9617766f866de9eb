"""What is read from each kind of site, on small pages of our own."""

import pytest
from driver import ARTICLE, CHIP, FRONT, REDDIT, YOUTUBE, own_page
from playwright.sync_api import expect


def test_youtube_cards_of_every_generation_are_read_with_their_counts(browser):
    page = browser.visit(YOUTUBE, "youtube")

    counts = {
        item["title"][:14]: (item.get("views"), item.get("age_days"), item.get("duration_s"))
        for item in browser.sent_items
    }
    assert counts == {
        "How tides work": (1_600_000, 730, 685),
        "You WON'T BELI": (48_000, 21, 3723),
        "Splicing a thr": (958, 0.5, 270),
        "Harbour camera": (None, None, None),
        "Sailing lesson": (None, None, None),
        "Why lighthouse": (2500, 1, 207),
        "A seal steals ": (7_300_000, None, None),
        "Cooking mussel": (240_000_000, None, 190),
        "A card in mark": (None, None, None),
    }
    expect(page.locator(CHIP)).to_have_count(len(counts))
    expect(page.locator("#playlist [data-signal=engagement]")).to_have_count(0)


def test_youtube_watch_page_is_followed_without_a_reload(browser):
    page = browser.visit(YOUTUBE, "youtube")

    page.evaluate("""() => {
        history.pushState(null, '', '/watch?v=tug');
        document.querySelector('ytd-watch-flexy').hidden = false;
    }""")

    expect(page.locator(f"ytd-watch-metadata {CHIP}")).to_be_visible()
    assert browser.sent_by_title()["Restoring a 1952 harbour tug, part four"] == {
        "site": "youtube",
        "title": "Restoring a 1952 harbour tug, part four",
        "views": 14_748_479,
        "likes": 252_039,
        "comments": 7689,
        "subscribers": 4_940_000,
        "age_days": 7 * 365,
    }

    page.evaluate("""() => {
        history.pushState(null, '', '/');
        document.querySelector('ytd-watch-flexy').hidden = true;
    }""")
    expect(page.locator(f"ytd-watch-metadata {CHIP}")).to_have_count(0)


def test_reddit_posts_are_read_in_every_layout(browser):
    page = browser.visit(REDDIT, "reddit")
    browser.wait_until(lambda: any("body" in item for item in browser.sent_items))

    sent = browser.sent_by_title()
    subreddits = sorted(item["subreddit"] for item in sent.values())
    assert subreddits == ["boats", "knots", "sailing", "sailing"]
    assert sent["Council approves new ferry terminal after two-year review"] == {
        "site": "reddit",
        "title": "Council approves new ferry terminal after two-year review",
        "subreddit": "sailing",
        "domain": "post.example",
        "is_self": False,
        "created_utc": 1747909236,
    }
    assert sent["I crossed the bay alone for the first time"]["body"] == (
        "It took four hours in a light wind.\n\nNext month I will try the islands."
    )
    expect(page.locator(f"#link {CHIP}")).to_be_visible()


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        (
            "https://news.ycombinator.com/",
            {"title": "Predicting tides", "domain": "news.ycombinator.com"},
        ),
        ("https://news.google.com/home", {"title": "Storm closes the coast road"}),
    ],
)
def test_aggregators_give_their_stories_and_no_job_ads(browser, url, expected):
    browser.visit(url, "aggregators")

    assert browser.sent_items == [{"site": "news", **expected}]


def test_an_unknown_front_page_gives_its_headlines_and_nothing_else(browser):
    page = browser.visit(FRONT, "front")

    headlines = page.locator("[data-headline]").all_text_contents()
    assert sorted(item["title"] for item in browser.sent_items) == sorted(headlines)
    assert len(browser.requests) < len(headlines)


def test_an_article_is_sent_whole_and_apart_from_titles(browser):
    page = browser.visit(ARTICLE, "article")
    expect(page.locator(f"{CHIP} [data-signal=mismatch]")).to_be_visible()

    paragraphs = [" ".join(text.split()) for text in page.locator("[data-body]").all_inner_texts()]
    assert browser.requests[-1]["items"] == [
        {"site": "news", "title": page.inner_text("#headline"), "body": "\n\n".join(paragraphs)}
    ]


def test_text_folded_behind_read_more_is_part_of_the_article(browser):
    before, _, after = own_page("article").rpartition('<div class="text">')
    browser.open(ARTICLE, f'{before}<div class="text" hidden>{after}')

    item = browser.wait_until(lambda: next((i for i in browser.sent_items if "body" in i), None))
    assert item["body"].endswith("an evening crossing to the islands.")


def test_a_live_blog_says_so(browser):
    declaration = '<script type="application/ld+json">{"@type": "LiveBlogPosting"}</script>'
    browser.open(ARTICLE, own_page("article") + declaration)

    assert browser.wait_until(lambda: browser.sent_items)[0]["page_kind"] == "live_blog"
