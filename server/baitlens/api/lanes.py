"""Shares one worker between readers and batches, and turns away what it has no room for.

Small requests and large ones are judged on separate threads, a slice at a time and in turns. So a
reader never queues behind a batch, and no batch behind a longer one.
"""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from baitlens.accounts.schema import AccountsRequest
from baitlens.checker import Judge
from baitlens.errors import TryLater
from baitlens.schema import CheckRequest
from baitlens.signals.base import Model, Result

_SMALL_REQUESTS, _LARGE_REQUESTS = 16, 4
_JUDGING_THREADS = 2  # a model runs without holding the interpreter
# More than both lanes hold, so that a thread is always free to refuse or to answer a probe.
THREADS = _SMALL_REQUESTS + _LARGE_REQUESTS + 12
LARGEST_SMALL_REQUEST = 2**20
_MOST_SMALL_ITEMS, _MOST_SMALL_ARTICLES = 100, 5
_TITLES_A_SLICE, _EXPLAINED_TITLES_A_SLICE = 128, 8


def are_many(asked: AccountsRequest) -> bool:
    return len(asked.accounts) > _MOST_SMALL_ARTICLES


def is_large(asked: CheckRequest) -> bool:
    items, sources = asked.items, ("body", "url") if asked.fetch else ("body",)
    articles = sum(isinstance(item, dict) and any(map(item.get, sources)) for item in items)
    return len(items) > _MOST_SMALL_ITEMS or articles > _MOST_SMALL_ARTICLES


class Lane:
    def __init__(self, large: bool, on_judged: Callable[[str, int], None]) -> None:
        self._places = threading.Semaphore(_LARGE_REQUESTS if large else _SMALL_REQUESTS)
        self._threads = ThreadPoolExecutor(_JUDGING_THREADS)
        self._seconds_to_wait = 5 if large else 1
        self._on_judged = on_judged

    @contextmanager
    def place(self) -> Iterator[Judge]:
        if not self._places.acquire(blocking=False):
            raise TryLater("overloaded", "The server is busy.", 503, self._seconds_to_wait)
        try:
            yield self._judge
        finally:
            self._places.release()

    def _judge(self, model: Model, inputs: Sequence[object], explain: bool) -> list[Result]:
        titles = _EXPLAINED_TITLES_A_SLICE if explain else _TITLES_A_SLICE
        size, results = 1 if model.is_costly else titles, []
        for start in range(0, len(inputs), size):
            turn = self._threads.submit(model.judge, inputs[start : start + size], explain)
            results += turn.result()
        self._on_judged(model.name, len(inputs))
        return results
