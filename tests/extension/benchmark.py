"""Measures what the extension costs a page. The method is in docs/extension.md.

Usage: python tests/extension/benchmark.py SERVER_URL PAGES_FOLDER [cost] [start] [memory]
"""

import sys
import tempfile
from operator import sub
from pathlib import Path
from statistics import median

from cost import cost_of, longest_task_on, wait_for_quiet
from driver import CHIP, Browser, copy_with_all_sites_granted
from endurance import Feed
from playwright.sync_api import sync_playwright
from saved_pages import open_saved
from tracing import tasks_in, traced

LISTINGS = ("youtube", "reddit", "fronts")
EMPTY_PAGE = "youtube/home-2026-02-signed-out-empty.html.gz"
NOTE_FIRST_CHIP = f"""new MutationObserver((_, observer) => {{
    if (!document.querySelector('{CHIP}')) return;
    const [load] = performance.getEntriesByType('navigation');
    window.firstChipMs = performance.now() - load.domInteractive;
    observer.disconnect();
}}).observe(document, {{childList: true, subtree: true}})"""


def saved(pages: Path, folder: str) -> list[Path]:
    return sorted((pages / folder).glob("*.html.gz"))


def report_cost(browser: Browser, pages: Path) -> None:
    browser.worker.evaluate("chrome.scripting.unregisterContentScripts()")
    start_up = median(cost_of(browser, pages / EMPTY_PAGE).added_ms for _ in range(5))
    print(f"Start-up: {start_up:.0f} ms a page")
    for folder in LISTINGS:
        costs = []
        for path in saved(pages, folder):
            costs.append(cost_of(browser, path))
            print(f"  {path.name}: {costs[-1]}", flush=True)
        items, added = sum(cost.items for cost in costs), sum(cost.added_ms for cost in costs)
        print(
            f"{folder}: {len(costs)} pages, {items} items; an item costs "
            f"{sum(cost.script_ms for cost in costs) / items:.2f} ms in scripts, "
            f"{(added - len(costs) * start_up) / items:.2f} ms with painting, "
            f"{added / items:.2f} ms with start-up; "
            f"longest task {max(cost.longest_task_ms for cost in costs):.0f} ms"
        )
    longest = {path.name: longest_task_on(browser, path) for path in saved(pages, "articles")}
    slowest = sorted(longest.items(), key=lambda entry: -entry[1])[:3]
    print(f"articles: {len(longest)} pages; longest tasks in ms {slowest}")


def report_start(browser: Browser, pages: Path) -> None:
    browser.context.add_init_script(NOTE_FIRST_CHIP)
    for folder in LISTINGS:
        delays = []
        for path in saved(pages, folder):
            page, _, _ = open_saved(browser, path)
            wait_for_quiet(browser, 2)
            delays += filter(None, [page.evaluate("window.firstChipMs")])
        print(
            f"{folder}: first chips after {median(delays):.0f} ms "
            f"(median of {len(delays)} pages; slowest {max(delays):.0f} ms)"
        )


def cost_of_a_card(feed: Feed, gets_chips: bool) -> tuple[float, float]:
    seen = feed.cards_seen
    with traced(feed.page) as events:
        feed.navigate(40, gets_chips)
    tasks, cards = tasks_in(events), feed.cards_seen - seen
    return sum(task.script_ms for task in tasks) / cards, sum(task.cpu_ms for task in tasks) / cards


def report_memory(browser: Browser, _pages: Path) -> None:
    feed = Feed(browser)
    for _ in range(5):
        feed.navigate(40)
        print(f"After {feed.cards_seen} cards: {feed.memory()}", flush=True)
    with_chips = cost_of_a_card(feed, gets_chips=True)
    browser.configure(sitesOff=["youtube.com"])
    browser.wait_until(lambda: browser.summary(feed.page) is None)
    script_ms, all_ms = map(sub, with_chips, cost_of_a_card(feed, gets_chips=False))
    print(f"By then a card costs {script_ms:.2f} ms in scripts, {all_ms:.2f} ms with painting")


REPORTS = {"cost": report_cost, "start": report_start, "memory": report_memory}


def main(server_url: str, pages: str, *parts: str) -> None:
    for part in parts or REPORTS:
        with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
            extension = copy_with_all_sites_granted(Path(folder, "extension"), part != "cost")
            browser = Browser(
                playwright, extension, Path(folder, "profile"), uses_default_port=True
            )
            browser.reset()
            browser.configure(serverUrl=server_url)
            browser.wait_for_granted_sites()
            REPORTS[part](browser, Path(pages))
            browser.context.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
