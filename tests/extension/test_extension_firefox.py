"""The main paths in stock Firefox, with the manifest as it is and a server under a host name."""

import json

import pytest
from driver import CHIP, ROOT, STRICT_POLICY, own_page
from firefox import Firefox, wait_until
from local_site import LocalSite, Reply, as_baitlens, clickbait
from reddit_api import ABOUT, PERSON, listing

CARD = "div[data-baitlens-part] >> [data-baitlens-card]"
CHIPS = f"document.querySelectorAll('{CHIP}').length"
LAYOUT = "[...document.querySelectorAll('a, h1, h2, h3')].map(part => part.getBoundingClientRect())"
ADDRESSES = {
    "youtube": "www.youtube.com:{}/youtube",
    "reddit": "www.reddit.com:{}/reddit",
    "authors": "www.reddit.com:{}/authors",
    "front": "www.bbc.com:{}/front",
    "article": "www.bbc.com:{}/2026/03/article",
}


class Reader:
    """Firefox with the extension, its welcome page, and the tests' own pages to visit."""

    def __init__(self, firefox: Firefox, site: LocalSite):
        self.firefox, self.site, self.tabs = firefox, site, []
        firefox.connect()
        firefox.install(ROOT)
        self.welcome = firefox.tab_at("welcome.html")

    def update(self) -> None:
        """Installing again closes the extension's own pages."""
        address = self.welcome.evaluate("location.href")
        self.firefox.install(ROOT)
        self.welcome = self.firefox.open(address)

    def pair(self, typed: str) -> None:
        self.welcome.call("browsingContext.activate")
        self.welcome.wait_for("find('#server-address')?.value")
        self.welcome.evaluate(f"find('#server-address').value = {json.dumps(typed)}")
        self.welcome.click("#connection [type=submit]")
        self.welcome.wait_for_text("#server", "Connected")

    def configure(self, **settings) -> None:
        self.welcome.evaluate(f"chrome.storage.local.set({json.dumps(settings)})")

    def visit(self, name: str):
        self.tabs.append(self.firefox.open(f"http://{ADDRESSES[name].format(self.site.port)}"))
        return self.tabs[-1]


@pytest.fixture(scope="module")
def running_reader(tmp_path_factory):
    def serve(asked):
        if asked.path.startswith("/user/"):
            is_signed_in = asked.headers.get("Cookie") == "session=mine"
            reply = ABOUT if "about" in asked.path else listing(PERSON)
            return reply if is_signed_in else Reply({}, 403)
        name = asked.path.rpartition("/")[2]
        policy = f"{STRICT_POLICY}; style-src 'nonce-own'"
        if name == "authors":
            # Firefox holds a content script's requests to the page's policy.
            policy = policy.replace("connect-src 'none'", "connect-src 'self'")
        html = own_page(name).replace("<style>", "<style nonce=own>") if name in ADDRESSES else ""
        return Reply(html, headers={"Content-Security-Policy": policy})

    site, firefox = LocalSite(serve), Firefox(tmp_path_factory.mktemp("firefox"))
    try:
        yield Reader(firefox, site)
    finally:
        firefox.close()
        site.close()


@pytest.fixture
def reader(running_reader, home_server):
    running_reader.configure(sitesOff=[], muted=[], bait="badge")
    running_reader.pair(home_server[1])
    yield running_reader
    while running_reader.tabs:
        running_reader.tabs.pop().call("browsingContext.close")


def test_the_welcome_page_pairs_under_a_host_name_and_shows_a_live_sample(reader):
    reader.welcome.wait_for_text("#server", "Connected to nas.test")

    reader.welcome.wait_for(f"{CHIPS} === 2")
    reader.welcome.point(CHIP)
    reader.welcome.wait_for_text(CARD, "Likely clickbait")
    reader.welcome.press("Escape")


@pytest.mark.parametrize(
    ("name", "site", "count"),
    [("youtube", "youtube.com", 9), ("reddit", "reddit.com", 4), ("front", "bbc.com", 7)],
)
def test_chips_arrive_move_nothing_and_leave_no_trace(reader, name, site, count):
    reader.configure(sitesOff=[site])
    tab = reader.visit(name)
    html, layout = tab.evaluate("document.documentElement.outerHTML"), tab.evaluate(LAYOUT)

    reader.configure(sitesOff=[])
    tab.wait_for(f"{CHIPS} === {count}")
    assert tab.evaluate(LAYOUT) == layout
    assert tab.evaluate(f"find('{CHIP}').offsetHeight") == 24

    reader.configure(sitesOff=[site])
    wait_until(lambda: tab.evaluate("document.documentElement.outerHTML") == html)


def test_the_card_takes_the_pointer_above_an_overlay_link_and_mutes(reader):
    tab = reader.visit("reddit")

    tab.click(f"#link {CHIP}")
    tab.wait_for_text(CARD, "Article not checked")
    tab.wait_for_text(CARD, "Expected to beat")
    tab.evaluate(f"find('{CARD} [data-action=mute]').focus()")
    tab.press("Enter")
    tab.wait_for_text(CARD, "r/sailing is muted")
    tab.press("Escape")

    tab.wait_for(f"{CHIPS} === 2")
    assert tab.evaluate("location.pathname") == "/reddit"


def test_a_verdict_is_overruled_by_keyboard(reader):
    tab = reader.visit("front")
    tab.wait_for(f"{CHIPS} === 7")

    tab.evaluate("find('[data-headline]').focus()")
    tab.press("Tab", "Enter")
    tab.wait_for_text(CARD, "Holds back")
    tab.press("Tab", "Enter")
    tab.wait_for(f"find('{CHIP}').dataset.baitlens === 'fine'")

    tab.press("Enter")
    tab.wait_for(f"find('{CHIP}').dataset.baitlens === 'flagged'")


def test_an_articles_evidence_is_highlighted(reader):
    tab = reader.visit("article")
    tab.wait_for(f"Boolean(find('{CHIP} >> [data-signal=mismatch]'))")

    tab.click(CHIP)
    tab.click(f"{CARD} .passage button")

    assert "council" in tab.wait_for("[...(CSS.highlights.get('baitlens-evidence') ?? [])].join()")


def test_an_account_is_checked_as_the_signed_in_reader(reader):
    tab = reader.visit("authors")

    tab.click("#post [data-baitlens-part] >> button")
    tab.wait_for_text(CARD, "Sign in to Reddit")
    tab.evaluate("document.cookie = 'session=mine; SameSite=Strict'")
    tab.press("Tab", "Enter")

    tab.wait_for_text(CARD, "No sign of a bot")


def test_bait_is_hidden_and_revealed(reader):
    reader.configure(bait="hide")
    tab = reader.visit("youtube")

    tab.wait_for("!find('#dashed').checkVisibility()")
    tab.click("div[data-baitlens-part] >> [data-action=reveal]")

    tab.wait_for(f"find('#dashed {CHIP}')?.checkVisibility()")


def test_a_tab_in_the_background_sends_nothing_until_it_is_shown(reader, local_site):
    server = local_site(as_baitlens(lambda _: clickbait()))
    reader.pair(server.url)
    hidden = reader.visit("youtube")
    hidden.wait_for(f"{CHIPS} === 9")
    reader.welcome.call("browsingContext.activate")
    hidden.wait_for("document.hidden")

    hidden.evaluate("find('#wiz h3 span').textContent = 'How waves work'")
    reader.visit("front").wait_for(f"{CHIPS} === 7")
    assert "How waves work" not in str(server.asked)

    hidden.call("browsingContext.activate")
    wait_until(lambda: "How waves work" in str(server.asked))


def test_an_update_doubles_no_chip(reader):
    tab = reader.visit("youtube")
    tab.wait_for(f"{CHIPS} === 9")
    tab.evaluate(f"Boolean(window.oldChip = find('{CHIP}'))")

    reader.update()

    tab.call("browsingContext.activate")
    tab.wait_for(f"!oldChip.isConnected && {CHIPS} === 9")
