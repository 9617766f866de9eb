"""Real parts for the tests: Redis, gunicorn, the shipped models, and the outside test data."""

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from dataclasses import dataclass
from pathlib import Path

import pytest
from http_calls import free_port
from hypothesis import settings as hypothesis_settings
from playwright.sync_api import expect, sync_playwright

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=60, database=None
)
hypothesis_settings.load_profile("seeded")
expect.set_options(timeout=60_000)


def wait_until_answering(process, probe, seconds=120):
    deadline = time.monotonic() + seconds
    while True:
        try:
            return probe()
        except OSError:
            assert process.poll() is None, f"{process.args} stopped while starting"
            assert time.monotonic() < deadline, f"{process.args} did not start"
            time.sleep(0.1)


@dataclass
class Service:
    process: subprocess.Popen
    port: int
    url: str
    log: Path

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(40)
        except subprocess.TimeoutExpired:
            self.process.kill()


@pytest.fixture(scope="session", autouse=True)
def own_environment(tmp_path_factory):
    """Keeps the developer's settings and stored data out of the tests."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith("BAITLENS_") and not name.startswith("BAITLENS_TEST_"):
                patch.delenv(name)
        patch.setenv("BAITLENS_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(scope="session")
def shared_dir():
    folder = os.environ.get("BAITLENS_TEST_DATA")
    if not folder:
        pytest.skip("BAITLENS_TEST_DATA does not name the folder of outside test data")
    return Path(folder).resolve(strict=True)


@pytest.fixture(scope="session")
def start_service(tmp_path_factory, own_environment):
    started = []

    def start(command, port, url, probe, env=None):
        log = tmp_path_factory.mktemp("service") / "log"
        with log.open("wb") as output:
            process = subprocess.Popen(
                command, env=os.environ | (env or {}), stdout=output, stderr=output
            )
        started.append(Service(process, port, url, log))
        wait_until_answering(process, probe)
        return started[-1]

    yield start
    for service in started:
        service.stop()


@pytest.fixture(scope="session")
def start_redis(start_service):
    assert shutil.which("redis-server"), "The tests need redis-server on the PATH"

    def start(port=None):
        port = port or free_port()
        return start_service(
            ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""],
            port,
            f"redis://127.0.0.1:{port}/0",
            lambda: socket.create_connection(("127.0.0.1", port)).close(),
        )

    return start


@pytest.fixture(scope="session")
def redis_url(start_redis):
    return start_redis().url


@pytest.fixture(scope="session")
def start_server(start_service):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def start(port=None, workers=1, command=None, launcher=(), **env):
        """Starts `baitlens serve`, or a command in which `{port}` stands for the port."""
        port = port or free_port()
        url = f"http://127.0.0.1:{port}"
        command = command or ["baitlens", "serve", "--port={port}", f"--workers={workers}"]
        command = [*launcher, sys.executable, "-m", *(part.format(port=port) for part in command)]
        return start_service(command, port, url, lambda: direct.open(f"{url}/readyz").close(), env)

    return start


@pytest.fixture(scope="session")
def checker(own_environment):
    from baitlens.checker import Checker
    from baitlens.settings import Settings

    return Checker(Settings())


@pytest.fixture(scope="session")
def client_with(checker):
    """Makes test clients of apps with other settings, without loading the models again."""
    from baitlens.api import create_app
    from baitlens.settings import Settings

    return lambda **settings: create_app(Settings(**settings), checker).test_client()


@pytest.fixture
def client(client_with):
    return client_with()


@pytest.fixture
def run_cli(monkeypatch, tmp_path):
    """Runs the command line with a home of its own."""
    from click.testing import CliRunner

    from baitlens.cli import main

    monkeypatch.setenv("BAITLENS_HOME", str(tmp_path / "home"))

    def run(*arguments, **options):
        return CliRunner().invoke(
            main, list(map(str, arguments)), catch_exceptions=False, **options
        )

    return run


@pytest.fixture(scope="module")
def chromium():
    path = os.environ.get("BAITLENS_TEST_CHROMIUM") or shutil.which("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page_on(chromium):
    """Opens a server's page in Tokyo. It must load nothing from elsewhere and log no error."""
    pages, faults = [], []

    def open_page(server):
        pages.append(page := chromium.new_page(base_url=server.url, timezone_id="Asia/Tokyo"))
        page.on("request", lambda sent: sent.url.startswith(server.url) or faults.append(sent.url))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error))
        return page

    yield open_page
    for page in pages:
        page.close()
    assert faults == []
