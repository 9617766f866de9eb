"""The first run, pairing with a home server, and each way in which a connection fails."""

import json

import pytest
from driver import CHIP, FRONT, YOUTUBE, open_card, own_page
from local_site import Reply, as_baitlens, clickbait
from playwright.sync_api import expect

# Everything that a content script can read or ask for.
WITHIN_REACH = """async () => {
    const types = ['preferences', 'test-connection', 'corrections', 'pair', 'forget-token'];
    const ask = type => chrome.runtime.sendMessage({type, serverUrl: 'http://other.test'});
    return {
        stored: await chrome.storage.local.get(null),
        databases: await indexedDB.databases(),
        answers: await Promise.all(types.map(ask)),
    };
}"""


def connect(browser, typed):
    page = browser.open_own("options/options.html")
    page.get_by_label("Address or pairing string").fill(typed)
    page.get_by_role("button", name="Connect").click()
    return page


def expect_fault(page, step, advice):
    expect(page.locator("#server")).to_contain_text(advice)
    expect(page.locator(".steps li:has([aria-label=Failed])")).to_have_text(step)


def test_the_welcome_page_gives_the_command_and_goes_live_by_itself(
    browser, local_site, start_server
):
    vacant = local_site(lambda _: Reply())
    vacant.close()
    browser.configure(serverUrl=vacant.url)
    page = browser.open_own("welcome/welcome.html")
    expect_fault(page, "Network", "No server answers")
    expect(page.locator("code")).to_have_text(f"baitlens serve --port {vacant.port}")
    expect(page.get_by_text("go to your server, and nowhere else")).to_be_visible()
    expect(page.locator(CHIP)).to_have_count(0)

    server = start_server(port=vacant.port)

    expect(open_card(page.locator(CHIP).first)).to_contain_text("Likely clickbait")
    page.get_by_label("A title of your own").fill("Harbour fees rise by <b>two</b> per cent")
    page.keyboard.press("Enter")
    expect(page.locator(f"li:has-text('<b>two</b>') {CHIP}")).to_be_visible()
    server.stop()


def test_one_string_pairs_a_home_server_and_open_pages_follow(browser, home_server):
    address, pairing = home_server
    browser.configure(serverUrl=address)
    reading = browser.open(FRONT, own_page("front"))
    browser.wait_until(lambda: browser.requests)

    page = connect(browser, f" {pairing} ")

    expect(page.locator("#server")).to_contain_text(
        f"Connected to {address.removeprefix('http://')}"
    )
    expect(page.get_by_label("Address or pairing string")).to_have_value(address)
    assert browser.settle(reading)["checked"] > 0

    page.get_by_role("button", name="Forget token").click()
    expect_fault(page, "Token", "needs a token")
    expect(page.locator("code")).to_have_text(f"baitlens token create browser --url {address}")


def test_a_wrong_token_and_a_wrong_host_name_are_told_apart(browser, home_server):
    address, pairing = home_server

    expect_fault(connect(browser, f"{pairing}x"), "Token", "wrong or was revoked")

    page = connect(browser, address.replace("nas.test", "other.test"))
    expect_fault(page, "Host name", "BAITLENS_ALLOWED_HOSTS")
    expect(page.locator("code")).to_contain_text("=other.test")


@pytest.mark.parametrize(
    ("answer", "step", "advice"),
    [
        (as_baitlens(lambda _: clickbait(), "0.0.9"), "Version", "Update the server"),
        (as_baitlens(lambda _: clickbait(), "99.0.0"), "Version", "Update the extension"),
        (lambda _: Reply("<h1>A router's log-in page</h1>"), "Network", "not a Baitlens server"),
        (
            lambda _: Reply({"error": {"message": "<b>No</b>"}}, 500),
            "Network",
            "refused: <b>No</b>",
        ),
    ],
)
def test_other_faults_name_their_fix(browser, local_site, answer, step, advice):
    expect_fault(connect(browser, local_site(answer).url), step, advice)


def test_the_token_goes_to_its_own_origin_alone(browser, local_site):
    other = local_site(as_baitlens(lambda _: clickbait()))
    moved = local_site(lambda _: Reply(status=307, headers={"Location": f"{other.url}/moved"}))
    expect_fault(connect(browser, f"{moved.url}/#token=bl_secret"), "Network", "No server answers")
    browser.open(YOUTUBE, own_page("youtube"))
    posted = browser.wait_until(lambda: [asked for asked in moved.asked if asked.json])
    assert posted[0].headers["Authorization"] == "Bearer bl_secret"

    expect(connect(browser, other.url).locator("#server")).to_contain_text("Connected")

    assert {asked.path for asked in other.asked} == {"/healthz", "/v1/check"}
    assert not any("Authorization" in asked.headers for asked in other.asked)


def test_a_content_script_gets_no_token_and_cannot_pair(browser, home_server):
    address, pairing = home_server
    expect(connect(browser, pairing).locator("#server")).to_contain_text("Connected")
    page = browser.visit(FRONT, "front")

    seen = browser.in_content_script(page, WITHIN_REACH)

    assert pairing.partition("#token=")[2] not in json.dumps(seen) + page.content()
    assert seen["answers"][0]["chips"] == "all"
    assert (seen["answers"][1:], seen["databases"]) == ([None] * 4, [])
    assert browser.stored("serverUrl") == address


def test_a_busy_server_is_left_alone_for_as_long_as_it_asks(browser, local_site):
    refusal = Reply({"error": {"code": "rate_limited"}}, 429, {"Retry-After": "600"})
    server = local_site(lambda _: refusal)
    browser.configure(serverUrl=server.url)
    page = browser.open(YOUTUBE, own_page("youtube"))
    browser.wait_until(lambda: "busy" in browser.worker.evaluate("chrome.action.getTitle({})"))

    request = "{type: 'check', request: {items: [{site: 'news', title: 'Another title'}]}}"
    answer = browser.in_content_script(page, f"() => chrome.runtime.sendMessage({request})")

    assert (answer["fault"], len(server.asked)) == ("busy", 1)
    expect(page.locator(CHIP)).to_have_count(0)
