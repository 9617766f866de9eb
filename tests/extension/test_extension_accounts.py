"""Checking a Reddit account: the button, what is asked and sent, and each outcome."""

import json
import re
from dataclasses import replace

import pytest
from axe import OURS, assert_accessible
from driver import CARD, CHIP, REDDIT, layout_of, open_card, own_page
from local_site import Reply
from playwright.sync_api import expect
from reddit_api import ABOUT, PERSON, START, RedditApi, comments, listing
from saved_pages import open_saved

BUTTON = re.compile("^Check account")
AUTHORS = ["Sea_Dog", "deckhand", "longshore", "old-salt"]
FOOTER = "*I am a bot, and this action was performed automatically.*"
DECLARED = comments([f"Your post {n} was removed for its title.\n\n{FOOTER}" for n in range(12)])
PRICES = comments(
    [
        f"Here is the link to the product you mentioned: https://sea-dog.example/item/{n} | "
        f"Price: ${n}9.99 | Price history | Message the creator for more information"
        for n in range(20)
    ],
    gap_s=600,
)
FORBIDDEN = Reply({"message": "Forbidden", "error": 403}, 403)
ADD_SLOT = """document.querySelector('shreddit-app')?.shadowRoot
    ?.append(document.createElement('slot'))"""


def buttons(within):
    return within.get_by_role("button", name=BUTTON)


def visit(browser, overview=None, about=ABOUT, url=REDDIT):
    page = browser.open(url, own_page("authors"))
    reddit = RedditApi(page, overview or listing(PERSON), about)
    expect(buttons(page)).to_have_count(len(AUTHORS))
    return page, reddit


def check(page, place=0):
    buttons(page).nth(place).click()
    return page.locator(CARD)


def test_each_author_gets_a_button_that_moves_no_title_and_asks_nothing(browser):
    browser.configure(checksAccounts=False)
    page = browser.visit(REDDIT, "authors")
    reddit, layout = RedditApi(page, listing(PERSON)), layout_of(page)

    browser.open_own("options/options.html").get_by_role("switch", name="Reddit accounts").check()
    page.bring_to_front()

    expect(buttons(page)).to_have_count(len(AUTHORS))
    names = buttons(page).evaluate_all("all => all.map(button => button.ariaLabel)")
    assert names == [f"Check account: u/{name}" for name in AUTHORS]
    assert layout_of(page) == layout
    expect(page.locator(CHIP)).to_have_count(2)
    buttons(page).first.hover()
    buttons(page).first.evaluate("button => button.click()")
    expect(check(page, 1)).to_contain_text("No sign of a bot")
    assert reddit.paths == ["/user/deckhand/about.json", "/user/deckhand/overview.json"]


@pytest.mark.parametrize("setting", [{"checksAccounts": False}, {"sitesOff": ["reddit.com"]}])
def test_switching_off_removes_the_buttons_and_the_card(browser, setting):
    page, _ = visit(browser)
    expect(check(page)).to_be_visible()

    browser.configure(**setting)

    expect(page.locator("[data-baitlens-part]")).to_have_count(0)


def test_accounts_are_checked_with_every_signal_off(browser):
    browser.configure(signalsOff=["clickbait", "engagement", "manipulation", "mismatch"])
    page, _ = visit(browser)

    expect(check(page)).to_contain_text("No sign of a bot")
    assert browser.requests == []


def test_a_button_follows_its_author(browser):
    page, _ = visit(browser)

    page.locator("#old a").evaluate("link => { link.href = '/user/new'; link.text = 'new'; }")
    page.locator("#comment").evaluate("comment => comment.remove()")

    expect(buttons(page.locator("#old"))).to_have_accessible_name("Check account: u/new")
    expect(buttons(page)).to_have_count(len(AUTHORS) - 1)


@pytest.mark.parametrize("origin", ["https://www.reddit.com", "https://old.reddit.com"])
def test_reddit_is_read_as_the_reader_and_the_server_is_not_told_the_name(browser, origin):
    browser.context.add_cookies([{"name": "session", "value": "mine", "url": origin}])
    own = {"title": "I am u/sea_dog", "selftext": "Hi", "domain": "self.u_Sea_Dog"}
    history = listing([own | {"author": "Sea_Dog", "created_utc": START + 1}, *PERSON])
    page, reddit = visit(browser, history, url=f"{origin}/r/sailing/")

    card = check(page)

    expect(card).to_contain_text(re.compile(r"No sign of a bot.*Read 7 posts over"))
    expect(card).to_contain_text(re.compile(r"[\d.]+% of people's accounts were flagged"))
    expect(card).to_contain_text("Bots that pass as people are not caught")
    for request in reddit.asked:
        assert request.url.startswith(f"{origin}/user/Sea_Dog/")
        assert (request.method, request.all_headers()["cookie"]) == ("GET", "session=mine")
    [[account]] = [request["accounts"] for request in browser.account_requests]
    assert set(account) == {"platform", "posts"}
    assert {field for post in account["posts"] for field in post} == {"text", "created", "domain"}
    assert "sea_dog" not in json.dumps(account).lower()
    kept = browser.worker.evaluate(
        "Promise.all([chrome.storage.local.get(), chrome.storage.session.get()])"
    )
    assert not re.search("sea_dog|sheave", json.dumps(kept), re.IGNORECASE)


@pytest.mark.parametrize(
    ("posts", "headline", "reason"),
    [
        (DECLARED, "Says that it is a bot", "in 12 of 12 posts"),
        (PRICES, "Likely a bot", "20 of 20 posts link to [its name].example"),
        (PERSON[:3], "Cannot tell", "too few posts"),
    ],
    ids=["declared", "undeclared", "few"],
)
def test_a_verdict_comes_with_its_reasons(browser, posts, headline, reason):
    card = check(visit(browser, listing(posts))[0])

    expect(card.get_by_role("heading")).to_have_text(headline)
    expect(card.locator("section")).to_contain_text(reason)
    expect(card.get_by_role("status")).to_contain_text(headline)


@pytest.mark.parametrize(
    ("about", "overview", "headline"),
    [
        (Reply({"data": {"name": "Sea_Dog", "is_suspended": True}}), None, "suspended"),
        (Reply({"error": 404}, 404), None, "deleted"),
        (FORBIDDEN, None, "Sign in"),
        (Reply("<h1>Log in</h1>"), None, "Sign in"),
        (Reply("", 302, {"location": "/login/"}), None, "Sign in"),
        (Reply("Slow down", 429), None, "Too many requests"),
        (Reply("Down", 503), None, "Reddit did not answer"),
        (ABOUT, Reply({"data": {}}), "Reddit did not answer"),
        (ABOUT, listing([]), "hidden"),
        (ABOUT, FORBIDDEN, "hidden"),
    ],
    ids=lambda value: value if isinstance(value, str) else str(getattr(value, "status", "")),
)
def test_each_refusal_has_its_own_message_and_ends_the_check(browser, about, overview, headline):
    page, reddit = visit(browser, overview, about)

    expect(check(page).get_by_role("heading")).to_contain_text(headline)
    assert (len(reddit.asked), browser.account_requests) == (2 if overview else 1, [])


@pytest.mark.parametrize(
    "about",
    [
        Reply("Slow down", 429, {"retry-after": "1200"}),
        replace(ABOUT, headers={"x-ratelimit-remaining": "0.0", "x-ratelimit-reset": "1200"}),
    ],
    ids=["retry-after", "none-remaining"],
)
def test_a_rest_that_reddit_asks_for_holds_in_every_tab(browser, about):
    for requests in (1, 0):
        page, reddit = visit(browser, about=about)

        expect(check(page)).to_contain_text(re.compile("Try again in (19|20) minutes"))
        assert len(reddit.asked) == requests


def test_all_tabs_share_a_budget_that_refills(browser):
    spend = """ageMs => chrome.storage.session.set({
        redditBudget: {sentMs: Array(58).fill(Date.now() - ageMs), restUntilMs: 0}})"""
    browser.worker.evaluate(spend, 0)
    expect(check(visit(browser)[0])).to_contain_text("No sign of a bot")
    page, reddit = visit(browser)

    card = check(page)
    expect(card).to_contain_text("Too many requests")
    assert reddit.asked == []

    browser.worker.evaluate(spend, 600_001)
    card.get_by_role("button", name="Try again").click()
    expect(card).to_contain_text("No sign of a bot")


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        (Reply("", 404), "does not check accounts"),
        (Reply("", 503, {"Retry-After": "1"}), "busy. Try again in 1 second"),
        (Reply({"results": [{"error": {"message": "<img src=a>"}}]}), "refused: <img src=a>"),
    ],
    ids=["old", "busy", "refusing"],
)
def test_a_servers_fault_is_not_a_verdict(browser, local_site, reply, said):
    browser.configure(serverUrl=local_site(lambda _: reply).url)
    browser.configure(signalsOff=["clickbait", "engagement", "manipulation", "mismatch"])

    section = check(visit(browser)[0]).locator("section")

    expect(section).to_contain_text(said)
    expect(section).to_have_attribute("data-tone", "unchecked")
    browser.errors = [error for error in browser.errors if "Failed to load" not in error]


def test_it_works_by_keyboard_and_a_second_look_asks_nothing(browser):
    page, reddit = visit(browser)
    button, card = buttons(page).first, page.locator(CARD)
    page.get_by_role("link", name="u/Sea_Dog").focus()
    page.keyboard.press("Tab")

    for opening, closing in [("Enter", "Escape"), ("Space", "Tab")]:
        expect(button).to_be_focused()
        page.keyboard.press(opening)
        expect(card).to_be_focused()
        expect(card).to_contain_text("No sign of a bot")
        expect(button).to_have_attribute("aria-expanded", "true")
        page.keyboard.press(closing)
        expect(card).to_have_count(0)
    assert len(reddit.asked) == 2


def test_a_tap_never_reaches_the_page_and_one_card_is_open_at_a_time(browser):
    page, _ = visit(browser)
    page.evaluate("document.body.onclick = () => (document.title = 'followed'); null")

    for author in ("#comment", "#post"):
        buttons(page.locator(author)).tap()
        expect(page.locator(CARD)).to_contain_text("No sign of a bot")
        page.keyboard.press("Escape")
    assert (page.url, page.title()) == (REDDIT, "r/sailing")
    expect(page.locator("details")).to_have_attribute("open", "")

    expect(check(page, 3)).to_be_visible()
    expect(open_card(page.locator(CHIP).first)).to_contain_text("Clickbait check")
    page.keyboard.press("Escape")
    expect(page.locator(CARD)).to_have_count(0)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_buttons_and_cards_are_accessible(browser, scheme):
    page, reddit = visit(browser, listing(PRICES))
    page.emulate_media(color_scheme=scheme)
    page.add_style_tag(content=f"html {{ background: {'#111' if scheme == 'dark' else '#fff'} }}")

    for place, awaited in [(3, "Likely a bot"), (2, "Sign in")]:
        expect(card := check(page, place)).to_contain_text(awaited)
        expect(card).to_have_attribute("data-theme", scheme)
        assert_accessible(page, OURS)
        reddit.about = FORBIDDEN


@pytest.mark.parametrize(
    ("name", "fewest"),
    [
        ("feed-2025-05-shreddit", 3),
        ("post-2025-11-shreddit-shadow", 20),
        ("old-listing-2024-10", 20),
        ("old-comments-2018-04", 20),
    ],
)
def test_saved_pages_with_saved_replies(browser, shared_dir, name, fewest):
    def saved(reply):
        found = json.loads((shared_dir / f"pages/reddit-api/{reply}.json").read_bytes())
        return Reply(found["body"], found["status"], found["headers"])

    def titles_and_comments():
        parts = page.locator("[slot=title], a.title, [slot=comment], .commentarea .md")
        return parts.evaluate_all("all => all.map(part => part.getBoundingClientRect().toJSON())")

    browser.configure(checksAccounts=False)
    page, *_ = open_saved(browser, shared_dir / f"pages/reddit/{name}.html.gz")
    # One capture lost the slot that its whole page is drawn in.
    page.evaluate(ADD_SLOT)
    browser.read_through(page)
    layout, reddit = titles_and_comments(), RedditApi(page, ABOUT, saved("user-about"))

    browser.configure(checksAccounts=True)

    browser.wait_until(lambda: browser.read_through(page) and buttons(page).count() >= fewest)
    assert titles_and_comments() == layout
    for place, overview, said in [
        (2, "user-overview", r"No sign of a bot.*Read \d+ posts"),
        (1, "user-submitted", r"No sign of a bot.*Read 12 posts"),
        (0, "error-429-retry-after", r"Try again in \d seconds"),
    ]:
        reddit.overview = saved(overview)
        expect(check(page, place)).to_contain_text(re.compile(said))
        page.keyboard.press("Escape")
