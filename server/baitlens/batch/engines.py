"""The places where a batch's chunks are checked: this machine, a server, or a Dask cluster."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from baitlens.batch.remote import Remote
from baitlens.batch.table import Table
from baitlens.checker import Checker
from baitlens.errors import SetupError
from baitlens.settings import load_settings

Answer = dict[str, Any]
_CACHE_ENTRIES = 2_000  # enough for repeats that lie close; more would grow with the file
# Each process loads the models anew, which must be worth its while.
_CHARACTERS_A_WORKER = 100_000
_loading = threading.Lock()


@dataclass(frozen=True)
class Engine:
    executor: Executor
    check: Callable[[list[Any]], Answer]
    ahead: int  # how many chunks are under way at once


@cache
def _checker(signals: tuple[str, ...]) -> Checker:
    return Checker(load_settings().model_copy(update={"cache_entries": _CACHE_ENTRIES}), signals)


def _check_here(signals: tuple[str, ...], fetch: bool, items: list[Any]) -> Answer:
    with _loading:
        checker = _checker(signals)
    return checker.check(items, fetch=fetch)


def _follow_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _closed(executor: Executor) -> Iterator[Executor]:
    try:
        yield executor
    finally:
        executor.shutdown(cancel_futures=True)


def workers_for(table: Table) -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(cores, 1 + table.characters // _CHARACTERS_A_WORKER)


@contextmanager
def on_this_machine(signals: tuple[str, ...], fetch: bool, workers: int) -> Iterator[Engine]:
    spawn = multiprocessing.get_context("spawn")
    pool = (
        ProcessPoolExecutor(workers, spawn, _follow_parent)
        if workers > 1
        else ThreadPoolExecutor(1)
    )
    try:
        with _closed(pool):
            yield Engine(pool, partial(_check_here, signals, fetch), 2 * workers)
    except BrokenProcessPool:
        message = "A worker was killed, perhaps for memory. Run again with fewer --workers."
        raise SetupError(message) from None


@contextmanager
def on_server(signals: tuple[str, ...], fetch: bool, remote: Remote) -> Iterator[Engine]:
    with _closed(ThreadPoolExecutor(2)) as pool:
        try:
            yield Engine(pool, partial(remote.check, signals=signals, fetch=fetch), 3)
        finally:
            remote.give_up()


@contextmanager
def on_dask(signals: tuple[str, ...], fetch: bool, address: str) -> Iterator[Engine]:
    try:
        from distributed import Client, KilledWorker
    except ModuleNotFoundError:
        raise SetupError("--dask needs the dask extra. Reinstall Baitlens with [dask].") from None
    try:
        client = Client(address, timeout=10)
        client.wait_for_workers(1, timeout=120)
    except (OSError, ValueError):
        raise SetupError(f"No Dask scheduler with a worker answers at {address}.") from None
    with client:
        ahead = 3 * sum(client.nthreads().values())
        try:
            yield Engine(
                client.get_executor(pure=False), partial(_check_here, signals, fetch), ahead
            )
        except KilledWorker:
            raise SetupError("Dask's workers keep dying. Give each 1 GB, and run again.") from None
