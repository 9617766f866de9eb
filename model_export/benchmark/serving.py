"""The server through HTTP. The clients share its cores."""

import os
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from threading import Event

import numpy as np
import orjson

from model_export.benchmark import reference
from model_export.benchmark.row import Row, ratio
from model_export.benchmark.running import Program, post, request_body, server
from model_export.data import Folders

_SIGNALS = ("clickbait", "engagement")
_CLIENTS, _CROWD = 4, 64
_ROUNDS, _FEEDS_A_ROUND = 4, 36
_CROWD_SECONDS, _IDLE_SECONDS = 120, 5


def _seconds_to_ask(running: Program, bodies: Sequence[bytes]) -> float:
    waiting = iter(bodies)

    def client(_: int) -> set[int]:
        connection = running.connect()
        return {post(connection, body) for body in waiting}

    start = time.perf_counter()
    with ThreadPoolExecutor(_CLIENTS) as pool:
        if set().union(*pool.map(client, range(_CLIENTS))) != {200}:
            raise RuntimeError("The server refused a request.")
    return time.perf_counter() - start


def throughput(folders: Folders) -> Iterator[Row]:
    feeds, yardstick = reference.feeds(folders), reference.Reference()
    seconds: dict[str, float] = dict.fromkeys(("reference", "new", "memory", "redis"), 0)
    with server(folders.models) as plain, server(folders.models, with_redis=True) as shared:
        for number in range(_ROUNDS + 1):
            batches = feeds[number * _FEEDS_A_ROUND :][:_FEEDS_A_ROUND]
            bodies = [request_body(batch, _SIGNALS) for batch in batches]
            start = time.perf_counter()
            with ThreadPoolExecutor(os.cpu_count()) as pool:  # faster than one run on all cores
                list(pool.map(yardstick.embed, batches))
            own = {"reference": time.perf_counter() - start, "new": _seconds_to_ask(plain, bodies)}
            for name, running in (("memory", plain), ("redis", shared)):
                _seconds_to_ask(running, bodies)
                own[name] = _seconds_to_ask(running, bodies * 10) / 10
            for name in seconds if number else ():  # the first round warms up
                seconds[name] += own[name]
    titles = _ROUNDS * _FEEDS_A_ROUND * reference.BATCH
    for measure, name, least in (
        ("New titles a second through HTTP, against the reference", "new", 3),
        ("The same titles cached in-process", "memory", 30),
        ("The same titles cached in Redis", "redis", 30),
    ):
        rates = f"{titles / seconds[name]:,.0f} against {titles / seconds['reference']:,.0f}"
        yield ratio(measure, seconds["reference"] / seconds[name], least, more=rates)


def _latency_beside_a_batch(running: Program, feeds: Iterator[bytes], folders: Folders) -> Row:
    rows, done = iter(folders.rows("mismatch/articles")), Event()

    def batch() -> None:
        connection = running.connect()
        while not done.is_set():
            articles = [next(rows) for _ in range(20)]
            post(
                connection,
                request_body([{"title": a["title"], "body": a["body"]} for a in articles]),
            )

    def slow_feed() -> float:
        connection, times = running.connect(), []
        for _ in range(60):
            start = time.perf_counter()
            post(connection, next(feeds))
            times.append(time.perf_counter() - start)
        return float(np.quantile(times, 0.95))

    idle = slow_feed()
    with ThreadPoolExecutor(2) as pool:  # as many requests as `baitlens check --server` keeps open
        batches = [pool.submit(batch) for _ in range(2)]
        time.sleep(1)
        busy = slow_feed()
        done.set()
    for each in batches:
        each.result()
    measure = "A feed's 95th-percentile latency beside a batch of articles, against idle"
    return ratio(
        measure, busy / idle, most=3, more=f"{1000 * busy:.0f} against {1000 * idle:.0f} ms"
    )


def _crowd(running: Program, feeds: list[list[reference.Item]]) -> Iterator[Row]:
    numbers, done = count(), Event()

    def client(_: int) -> list[tuple[int, float]]:
        connection, seen = running.connect(), []
        while not done.is_set():
            lap, index = divmod(next(numbers), len(feeds))
            items = [item | {"title": f"{item['title']} {lap}"} for item in feeds[index]]
            start = time.perf_counter()
            status = post(connection, request_body(items, _SIGNALS))
            seen.append((status, time.perf_counter() - start))
            if status != 200:
                done.wait(1)  # as Retry-After asks
        return seen

    with ThreadPoolExecutor(_CROWD) as pool:
        clients, memory = pool.map(client, range(_CROWD)), []
        for _ in range(4):
            time.sleep(_CROWD_SECONDS / 4)
            memory.append(running.megabytes())
        done.set()
    seen = [each for own in clients for each in own]
    statuses = Counter(status for status, _ in seen)
    result = ", ".join(f"{number:,} × {status}" for status, number in sorted(statuses.items()))
    if refusals := [seconds for status, seconds in seen if status != 200]:
        result += f"; 95% of refusals within {1000 * np.quantile(refusals, 0.95):.0f} ms"
    target = "200, or a quick 429 or 503" + " (missed)" * bool(statuses.keys() - {200, 429, 503})
    yield Row(f"{_CROWD} clients for two minutes", result, target)
    yield Row(
        "– memory each half minute", ", ".join(f"{each:.0f}" for each in memory) + " MB", "Flat"
    )


def load(folders: Folders) -> Iterator[Row]:
    feeds, start = reference.feeds(folders), time.perf_counter()
    with server(folders.models) as running:
        yield Row(
            "From `baitlens serve` to its first answer", f"{time.perf_counter() - start:.1f} s"
        )
        accounts = (
            folders.rows("accounts/weibo")[:5] + folders.rows("accounts/reddit-automated")[:5]
        )
        for account in accounts:
            post(running.connect(), orjson.dumps({"accounts": [account]}), "/v1/accounts")
        bodies = (request_body(batch, _SIGNALS) for batch in feeds)
        yield _latency_beside_a_batch(running, bodies, folders)
        yield from _crowd(running, feeds)
        yield ratio("The whole server after all that, in GB", running.megabytes() / 1000, most=1)
        time.sleep(3)
        before = running.cpu_seconds()
        time.sleep(_IDLE_SECONDS)
        used = (running.cpu_seconds() - before) / _IDLE_SECONDS
        yield Row("– its share of a core when idle", f"{used:.1%}", "None")
