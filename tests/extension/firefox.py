"""Drives stock Firefox with the real extension, over WebDriver BiDi."""

import json
import os
import re
import shutil
import subprocess
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from driver import DEFAULT_PORT, PATIENCE_S
from websockets.sync.client import connect

HOSTS = ["nas.test", "www.youtube.com", "www.reddit.com", "www.bbc.com"]
PREFERENCES = {
    "network.dns.localDomains": ",".join(HOSTS),
    "network.proxy.type": 0,
    # The tests' sites speak plain HTTP under names that the browser knows to have HTTPS.
    "network.stricttransportsecurity.preloadlist": False,
    "dom.security.https_first": False,
    # A server that the developer is running stays out of the tests.
    "network.security.ports.banned": str(DEFAULT_PORT),
    # No test can press the permission prompt; the request itself still needs a real click.
    "extensions.webextOptionalPermissionPrompts": False,
}
KEYS = {"Tab": "\ue004", "Enter": "\ue007", "Escape": "\ue00c"}
# Like `querySelector`, with " >> " stepping into a shadow root.
FIND = """const find = path => path.split(' >> ').reduce(
    (root, selector) => (root?.shadowRoot ?? root)?.querySelector(selector), document);"""


def wait_until(condition: Callable[[], object]):
    deadline = time.monotonic() + PATIENCE_S
    while not (value := condition()):
        assert time.monotonic() < deadline, "The condition never came true"
        time.sleep(0.05)
    return value


class Firefox:
    def __init__(self, profile: Path):
        program = os.environ.get("BAITLENS_TEST_FIREFOX") or shutil.which("firefox-esr")
        assert program, "Firefox was not found: install firefox-esr, or set BAITLENS_TEST_FIREFOX"
        lines = [
            f'user_pref("{name}", {json.dumps(value)});' for name, value in PREFERENCES.items()
        ]
        (profile / "user.js").write_text("\n".join(lines))
        self._log, self._calls = profile / "log", 0
        self._open = ExitStack()
        # System access is what lets the driver into an extension's own pages.
        options = ["--headless", "--remote-debugging-port=0", "--remote-allow-system-access"]
        with self._log.open("wb") as log:
            self._process = subprocess.Popen(
                [program, *options, "--profile", profile], stdout=log, stderr=log
            )

    def connect(self) -> None:
        address = wait_until(lambda: re.search(r"ws://\S+", self._log.read_text()))[0]
        socket = connect(f"{address}/session", proxy=None, max_size=None, ping_interval=None)
        self._socket = self._open.enter_context(socket)
        self.call("session.new", capabilities={})

    def close(self) -> None:
        self._open.close()
        self._process.terminate()
        self._process.wait()

    def call(self, method: str, **params) -> dict:
        self._calls += 1
        self._socket.send(json.dumps({"id": self._calls, "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(PATIENCE_S))).get("id") != self._calls:
            pass
        assert reply["type"] == "success", reply
        return reply["result"]

    def install(self, folder: Path) -> None:
        self.call("webExtension.install", extensionData={"type": "path", "path": str(folder)})

    def tab_at(self, ending: str) -> "Tab":
        def matches() -> list[dict]:
            tabs = self.call("browsingContext.getTree")["contexts"]
            return [tab for tab in tabs if tab["url"].endswith(ending)]

        return Tab(self, wait_until(matches)[0]["context"])

    def open(self, url: str) -> "Tab":
        tab = Tab(self, self.call("browsingContext.create", type="tab")["context"])
        tab.call("browsingContext.navigate", url=url, wait="complete")
        return tab


class Tab:
    def __init__(self, browser: Firefox, context: str):
        self._browser, self._context = browser, context

    def call(self, method: str, **params) -> dict:
        return self._browser.call(method, context=self._context, **params)

    def evaluate(self, expression: str):
        value = f"await ({expression}) ?? null"
        outcome = self._browser.call(
            "script.evaluate",
            expression=f"(async () => {{ {FIND} return JSON.stringify({value}); }})()",
            target={"context": self._context},
            awaitPromise=True,
        )
        assert outcome["type"] == "success", outcome
        return json.loads(outcome["result"]["value"])

    def wait_for(self, expression: str):
        return wait_until(lambda: self.evaluate(expression))

    def wait_for_text(self, path: str, text: str) -> None:
        self.wait_for(f"find({json.dumps(path)})?.textContent.includes({json.dumps(text)})")

    def point(self, path: str, clicks: bool = False) -> None:
        """Moves the real pointer, which a link laid over the element would intercept."""
        element = f"find({json.dumps(path)})"
        self.wait_for(f"Boolean({element})")
        box = self.evaluate(
            f"({element}.scrollIntoView({{block: 'nearest'}}), {element}.getBoundingClientRect())"
        )
        middle = {"x": int(box["x"] + box["width"] / 2), "y": int(box["y"] + box["height"] / 2)}
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp") if clicks]
        self._perform("pointer", [{"type": "pointerMove", **middle}, *presses])

    def click(self, path: str) -> None:
        self.point(path, clicks=True)

    def press(self, *keys: str) -> None:
        strokes = [
            {"type": kind, "value": KEYS[key]} for key in keys for kind in ("keyDown", "keyUp")
        ]
        self._perform("key", strokes)

    def _perform(self, device: str, actions: list[dict]) -> None:
        self.call(
            "input.performActions", actions=[{"type": device, "id": device, "actions": actions}]
        )
