import os
import subprocess
import sys

import pytest
from driver import PATIENCE_S, Browser, copy_with_all_sites_granted
from local_site import LocalSite
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=PATIENCE_S * 1000)


@pytest.fixture(scope="module")
def playwright_driver():
    # Its event loop must be gone before any other module starts one of its own.
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def extension_server(start_server, redis_url):
    server = start_server(BAITLENS_REDIS_URL=redis_url)
    yield server
    server.stop()


@pytest.fixture(scope="session")
def granted_extension(tmp_path_factory):
    return copy_with_all_sites_granted(tmp_path_factory.mktemp("extension"))


@pytest.fixture(scope="module")
def running_browser(playwright_driver, granted_extension, tmp_path_factory):
    profile = tmp_path_factory.mktemp("profile")
    browser = Browser(playwright_driver, granted_extension, profile, has_touch=True)
    browser.wait_for_granted_sites()
    yield browser
    browser.context.close()


@pytest.fixture
def browser(running_browser, extension_server):
    """Chromium with all sites switched on and a server set, and no error in any script of ours."""
    running_browser.reset()
    running_browser.forget_everything()
    running_browser.configure(serverUrl=extension_server.url)
    yield running_browser
    errors, running_browser.errors = running_browser.errors, []
    assert errors == []


@pytest.fixture
def fresh_browser(playwright_driver, granted_extension, extension_server, tmp_path):
    """A browser of its own, for a test that reloads the extension."""
    browser = Browser(playwright_driver, granted_extension, tmp_path / "profile")
    browser.reset()
    browser.configure(serverUrl=extension_server.url)
    browser.wait_for_granted_sites()
    yield browser
    browser.context.close()


@pytest.fixture
def local_site():
    sites = []

    def start(answer):
        sites.append(LocalSite(answer))
        return sites[-1]

    yield start
    for site in sites:
        site.close()


@pytest.fixture(scope="session")
def home_server(start_server, tmp_path_factory):
    """A locked server under a host name, a port and a sub-path, and its pairing string."""
    settings = {
        "BAITLENS_HOME": str(tmp_path_factory.mktemp("home")),
        "BAITLENS_PATH_PREFIX": "/lens",
    }
    server = start_server(**settings)
    address = f"http://nas.test:{server.port}/lens"
    command = [sys.executable, "-m", "baitlens", "token", "create", "browser", "--url", address]
    made = subprocess.run(
        command, env=os.environ | settings, capture_output=True, text=True, check=True
    )
    yield address, made.stdout.strip()
    server.stop()
