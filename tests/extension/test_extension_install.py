"""The repository's root as a newcomer loads it: no grant and no setting."""

import socket

import pytest
from driver import CHIP, FRONT, ROOT, YOUTUBE, Browser, own_page
from playwright.sync_api import expect

DEFAULT_PORT = 8737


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
    browser = Browser(playwright_driver, ROOT, tmp_path)
    try:
        unlisted = browser.open(FRONT, own_page("front"))
        for url, name in [(YOUTUBE, "youtube"), ("https://www.bbc.com/", "front")]:
            expect(browser.open(url, own_page(name)).locator(CHIP).first).to_be_visible()

        assert browser.summary(unlisted) is None
        assert browser.errors == []
    finally:
        browser.context.close()
