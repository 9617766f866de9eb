"""Drives Chromium with the real extension, on pages served under their real addresses."""

import json
import os
import shutil
import time
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import ConsoleMessage, Locator, Page, Playwright, Request, Route

ROOT = Path(__file__).parents[2]
PAGES = Path(__file__).parent / "pages"
FRONT = "https://post.example/"
ARTICLE = "https://post.example/2026/03/council-approves-new-ferry-terminal"
YOUTUBE = "https://www.youtube.com/"
REDDIT = "https://www.reddit.com/r/sailing/"
CHIP = "[data-baitlens]"
CARD = "[data-baitlens-card]"
DEFAULT_PORT = 8737
PATIENCE_S = int(os.environ.get("BAITLENS_TEST_PATIENCE", "60"))
# YouTube enforces Trusted Types; the rest shows that no style or script of ours needs the page.
STRICT_POLICY = "require-trusted-types-for 'script'; script-src 'none'; connect-src 'none'"
LOCAL_HOSTS_ALONE = (
    "MAP *.test 127.0.0.1, MAP 127.0.0.1 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost"
)
FORGET_EVERYTHING = """async () => {
    await Promise.all([chrome.storage.local.clear(), chrome.storage.session.clear()]);
    if ((await indexedDB.databases()).length === 0) return;
    const opening = indexedDB.open('baitlens');
    await new Promise(done => (opening.onsuccess = done));
    const stores = [...opening.result.objectStoreNames];
    const clearing = opening.result.transaction(stores, 'readwrite');
    for (const name of stores) clearing.objectStore(name).clear();
    await new Promise(done => (clearing.oncomplete = done));
    opening.result.close();
}"""


def chromium_path() -> str:
    path = os.environ.get("BAITLENS_TEST_CHROMIUM") or shutil.which("chromium")
    if not path:
        raise RuntimeError("Chromium was not found: install it, or set BAITLENS_TEST_CHROMIUM")
    return path


def copy_with_all_sites_granted(folder: Path, starts_by_itself: bool = True) -> Path:
    """No test can press the browser's permission prompt, so the grant goes in the manifest."""
    for part in ("extension", "_locales"):
        shutil.copytree(ROOT / part, folder / part)
    manifest = json.loads((ROOT / "manifest.json").read_text())
    manifest["host_permissions"] += manifest.pop("optional_host_permissions")
    if not starts_by_itself:
        manifest["content_scripts"][0]["matches"] = ["*://nowhere.invalid/*"]
    (folder / "manifest.json").write_text(json.dumps(manifest))
    return folder


def own_page(name: str) -> str:
    return (PAGES / f"{name}.html").read_text(encoding="utf-8")


class Browser:
    """A browser profile with the extension, which records what the extension sends."""

    def __init__(
        self,
        playwright: Playwright,
        extension: Path,
        profile: Path,
        uses_default_port: bool = False,
        **options,
    ):
        # A server that the developer is running stays out of the tests.
        barred = "" if uses_default_port else f"MAP 127.0.0.1:{DEFAULT_PORT} ~NOTFOUND, "
        self.context = playwright.chromium.launch_persistent_context(
            profile,
            executable_path=chromium_path(),
            args=[
                f"--disable-extensions-except={extension}",
                f"--load-extension={extension}",
                f"--host-resolver-rules={barred}{LOCAL_HOSTS_ALONE}",
            ],
            **{"viewport": {"width": 1366, "height": 900}, **options},
        )
        self.context.set_default_timeout(PATIENCE_S * 1000)
        self.requests: list[dict] = []
        self.account_requests: list[dict] = []
        self.errors: list[str] = []
        self.unanswered: set[Request] = set()
        self.last_answer_time = 0.0
        self.context.on("request", self._record)
        self.context.on("requestfinished", self._note_answer)
        self.context.on("requestfailed", self._note_answer)
        self.context.on("console", self._note_error)
        self.context.on("weberror", lambda event: self.errors.append(str(event.error)))
        workers = self.context.service_workers
        self.worker = workers[0] if workers else self.context.wait_for_event("serviceworker")
        self.origin = self.worker.url.split("/extension/")[0]
        self._idle_page = self.context.pages[0]
        self.wait_until(lambda: self.worker.evaluate("Boolean(globalThis.chrome?.storage)"))
        self.welcome = self.wait_until(
            lambda: next((page for page in self.context.pages if "/welcome/" in page.url), None)
        )

    def _record(self, request: Request) -> None:
        if request.url.endswith("/v1/accounts"):
            self.account_requests.append(request.post_data_json)
        if request.url.endswith("/v1/check"):
            self.requests.append(request.post_data_json)
            self.unanswered.add(request)

    def _note_answer(self, request: Request) -> None:
        if request in self.unanswered:
            self.unanswered.remove(request)
            self.last_answer_time = time.monotonic()

    def _note_error(self, message: ConsoleMessage) -> None:
        is_ours = message.location["url"].startswith("chrome-extension:")
        if is_ours and message.type == "error":
            self.errors.append(message.text)

    @property
    def sent_items(self) -> list[dict]:
        return [item for request in self.requests for item in request["items"]]

    def sent_by_title(self) -> dict[str, dict]:
        """The latest version of each item that was sent."""
        return {item["title"]: item for item in self.sent_items}

    def configure(self, **settings) -> None:
        self.worker.evaluate("settings => chrome.storage.local.set(settings)", settings)

    def stored(self, name: str):
        return self.worker.evaluate("name => chrome.storage.local.get(name)", name).get(name)

    def forget_everything(self) -> None:
        self.worker.evaluate(FORGET_EVERYTHING)

    def wait_for_granted_sites(self) -> None:
        self.wait_until(
            lambda: self.worker.evaluate("chrome.scripting.getRegisteredContentScripts()")
        )

    def wait_until(self, condition: Callable[[], object]):
        deadline = time.monotonic() + PATIENCE_S
        while not (value := condition()):
            assert time.monotonic() < deadline, "The condition never came true"
            self._idle_page.wait_for_timeout(50)
        return value

    def open(self, url: str, html: str, policy: str = STRICT_POLICY) -> Page:
        def serve(route: Route) -> None:
            if route.request.url.startswith(self.origin):
                route.fallback()
            elif route.request.is_navigation_request():
                headers = {"Content-Security-Policy": policy}
                route.fulfill(body=html, content_type="text/html; charset=utf-8", headers=headers)
            else:
                route.abort()

        page = self.context.new_page()
        page.route("http*://**/*", serve)
        page.goto(url)
        return page

    def visit(self, url: str, name: str) -> Page:
        """Opens one of the tests' own pages and waits for its chips."""
        page = self.open(url, own_page(name))
        self.settle(page)
        return page

    def open_own(self, path: str) -> Page:
        page = self.context.new_page()
        page.goto(f"{self.origin}/extension/{path}")
        return page

    def open_popup_over(self, page: Page) -> Page:
        """The popup's page in a tab behind `page`, so that it takes `page` for the active tab."""
        popup = self.open_own("popup/popup.html")
        page.bring_to_front()
        popup.reload()
        return popup

    def in_content_script(self, page: Page, function: str):
        page.bring_to_front()
        return self.worker.evaluate(
            f"""async () => {{
                const [tab] = await chrome.tabs.query({{active: true, lastFocusedWindow: true}});
                const call = {{target: {{tabId: tab.id}}, func: {function}}};
                return (await chrome.scripting.executeScript(call))[0].result;
            }}"""
        )

    def summary(self, page: Page) -> dict | None:
        """What the popup would be told about a page; None where the extension is off."""
        page.bring_to_front()
        return self.worker.evaluate(
            """async () => {
                const [tab] = await chrome.tabs.query({active: true, lastFocusedWindow: true});
                return chrome.tabs.sendMessage(tab.id, {type: 'summary'}).catch(() => null);
            }"""
        )

    def settle(self, page: Page) -> dict:
        """Waits until every item on show has its chip, and no more are being found."""
        history: list[dict | None] = []

        def is_settled() -> bool:
            next_frames(page)
            history.append(summary := self.summary(page))
            is_steady = summary is not None and history[-4:] == [summary] * 4
            return is_steady and page.locator(CHIP).count() == (
                summary["found"] - summary["muted"] - summary["hidden"]
            )

        self.wait_until(is_settled)
        return history[-1]

    def read_through(self, page: Page) -> dict:
        """Scrolls to the end as a reader would, and waits for the chips."""
        self.wait_until(lambda: self.summary(page))
        position = 0
        while position < page.evaluate("document.documentElement.scrollHeight"):
            page.evaluate("top => scrollTo({top, behavior: 'instant'})", position)
            next_frames(page)
            position += 2000
        return self.settle(page)

    def reset(self) -> None:
        for page in self.context.pages:
            if page is not self._idle_page:
                page.close()
        self.requests.clear()
        self.account_requests.clear()


def next_frames(page: Page) -> None:
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


def layout_of(page: Page) -> list[str]:
    """Where each link and heading is, to the pixel."""
    script = """() => [...document.querySelectorAll('a, h1, h2, h3')].map(element => {
        const box = element.checkVisibility() ? element.getBoundingClientRect() : new DOMRect();
        return [box.x, box.y, box.width, box.height].map(Math.round).join();
    })"""
    return page.evaluate(script)


def open_card(chip: Locator) -> Locator:
    """Hovers with the real pointer, which a link laid over the chip would intercept."""
    chip.hover()
    card = chip.page.locator(CARD)
    card.wait_for()
    return card


def exported_rows(browser: Browser, signal: str) -> list[dict]:
    page = browser.open_own("options/options.html")
    with page.expect_download() as download:
        page.get_by_role("button", name=f"Export for training: {signal}").click()
    return [json.loads(line) for line in download.value.path().read_text().splitlines()]
