"""Measures what the extension adds to the main thread of a saved page."""

import time
from dataclasses import dataclass
from pathlib import Path

from driver import Browser, next_frames
from playwright.sync_api import Page
from saved_pages import open_saved
from tracing import Task, tasks_in, traced

SCROLL_STEP = 800
QUIET_S = 0.5
START = """async () => {
    const [tab] = await chrome.tabs.query({active: true, lastFocusedWindow: true});
    const files = chrome.runtime.getManifest().content_scripts[0].js;
    await chrome.scripting.executeScript({target: {tabId: tab.id}, files});
}"""


@dataclass(frozen=True)
class Cost:
    items: int
    added_ms: float
    script_ms: float
    longest_task_ms: float


def wait_for_quiet(browser: Browser, seconds: float) -> None:
    """Asks the page nothing, since answering would count as work."""
    started = time.monotonic()
    browser.wait_until(
        lambda: (
            not browser.unanswered
            and time.monotonic() - max(started, browser.last_answer_time) > seconds
        )
    )


def scroll_through(browser: Browser, page: Page, height: int) -> None:
    wait_for_quiet(browser, 3 * QUIET_S)
    for top in range(SCROLL_STEP, height, SCROLL_STEP):
        page.evaluate("top => scrollTo({top, behavior: 'instant'})", top)
        wait_for_quiet(browser, QUIET_S / 2)
    wait_for_quiet(browser, QUIET_S)


def reading_tasks(
    browser: Browser, path: Path, with_extension: bool, scrolls: bool = True
) -> tuple[list[Task], int]:
    page, _, _ = open_saved(browser, path)
    # Intercepting requests would slow the loading of the extension's modules.
    page.unroute_all()
    page.evaluate("document.getAnimations().forEach(animation => animation.cancel())")
    height = page.evaluate("document.documentElement.scrollHeight") if scrolls else 0
    next_frames(page)
    wait_for_quiet(browser, QUIET_S)
    with traced(page) as events:
        if with_extension:
            browser.worker.evaluate(START)
        scroll_through(browser, page, height)
    return tasks_in(events), browser.settle(page)["checked"] if with_extension else 0


def cost_of(browser: Browser, path: Path) -> Cost:
    """The browser must not start the content script by itself. Saved pages have no scripts."""
    without, _ = reading_tasks(browser, path, with_extension=False)
    tasks, items = reading_tasks(browser, path, with_extension=True)
    return Cost(
        items,
        round(sum(task.cpu_ms for task in tasks) - sum(task.cpu_ms for task in without), 1),
        round(sum(task.script_ms for task in tasks) - sum(task.script_ms for task in without), 1),
        longest(tasks),
    )


def longest_task_on(browser: Browser, path: Path) -> float:
    return longest(reading_tasks(browser, path, with_extension=True, scrolls=False)[0])


def longest(tasks: list[Task]) -> float:
    return max(task.cpu_ms for task in tasks if task.script_ms)
