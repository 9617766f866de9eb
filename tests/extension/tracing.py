"""Reads the CPU time of a page's main thread from a Chromium trace."""

import json
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from playwright.sync_api import Page

CATEGORIES = ["devtools.timeline", "disabled-by-default-devtools.timeline", "v8.execute"]
SCRIPT_EVENTS = {"FunctionCall", "RunMicrotasks", "v8.evaluateModule", "v8.compileModule"}
MARK = "baitlens-benchmark"


@dataclass(frozen=True)
class Task:
    cpu_ms: float
    script_ms: float


@contextmanager
def traced(page: Page) -> Iterator[list[dict]]:
    """Yields a list that holds the main thread's events once the block has ended."""
    session = page.context.new_cdp_session(page)
    events, ended, main_thread = [], [], []
    session.on("Tracing.dataCollected", lambda chunk: events.extend(chunk["value"]))
    session.on("Tracing.tracingComplete", ended.append)
    session.send("Tracing.start", {"traceConfig": {"includedCategories": CATEGORIES}})
    page.evaluate(f"console.timeStamp({json.dumps(MARK)})")
    yield main_thread
    session.send("Tracing.end")
    while not ended:
        page.wait_for_timeout(50)
    session.detach()
    mark = next(e for e in events if e.get("args", {}).get("data", {}).get("message") == MARK)
    main_thread += [
        event
        for event in events
        if (event["pid"], event["tid"]) == (mark["pid"], mark["tid"]) and event["ts"] > mark["ts"]
    ]


def tasks_in(events: list[dict]) -> list[Task]:
    """A script's time includes any style and layout work that it forces."""
    timed = sorted((e for e in events if "tdur" in e), key=lambda e: (e["ts"], -e["dur"]))
    scripts: list[dict] = []
    for event in timed:
        is_nested = scripts and event["ts"] < scripts[-1]["ts"] + scripts[-1]["dur"]
        if event["name"] in SCRIPT_EVENTS and not is_nested:
            scripts.append(event)
    starts = [script["ts"] for script in scripts]

    def script_ms(task: dict) -> float:
        first, last = (bisect_left(starts, time) for time in (task["ts"], task["ts"] + task["dur"]))
        return sum(script["tdur"] for script in scripts[first:last]) / 1000

    return [Task(e["tdur"] / 1000, script_ms(e)) for e in timed if e["name"] == "RunTask"]
