"""The repository's root as a newcomer loads it: no grant and no setting."""

import socket

import pytest
from driver import CHIP, DEFAULT_PORT, FRONT, ROOT, YOUTUBE, Browser, own_page
from local_site import as_baitlens, clickbait
from playwright.sync_api import expect


@pytest.fixture
def default_server(start_server):
    try:
        socket.create_server(("127.0.0.1", DEFAULT_PORT)).close()
    except OSError:
        pytest.skip(f"Port {DEFAULT_PORT} is in use; stop the server that is running there")
    server = start_server(port=DEFAULT_PORT)
    yield server
    server.stop()


@pytest.mark.usefixtures("default_server")
def test_it_finds_the_default_server_and_runs_on_listed_sites_alone(playwright_driver, tmp_path):
    browser = Browser(playwright_driver, ROOT, tmp_path, uses_default_port=True)
    try:
        unlisted = browser.open(FRONT, own_page("front"))
        for url, name in [(YOUTUBE, "youtube"), ("https://www.bbc.com/", "front")]:
            expect(browser.open(url, own_page(name)).locator(CHIP).first).to_be_visible()

        assert browser.summary(unlisted) is None
        expect(browser.welcome.locator("#server")).to_contain_text("Connected to 127.0.0.1:8737")
        expect(browser.welcome.locator(CHIP)).to_have_count(2)
        assert browser.errors == []
    finally:
        browser.context.close()


def test_a_server_that_was_not_granted_is_a_permission_fault(
    playwright_driver, tmp_path, local_site
):
    server = local_site(as_baitlens(lambda _: clickbait()))
    browser = Browser(playwright_driver, ROOT, tmp_path)
    try:
        browser.configure(serverUrl=f"http://nas.test:{server.port}")
        page = browser.open_own("options/options.html")

        expect(page.locator(".steps li:has([aria-label=Failed])")).to_have_text("Permission")
        expect(page.get_by_role("button", name="Allow access")).to_be_visible()
        assert server.asked == []
    finally:
        browser.context.close()
