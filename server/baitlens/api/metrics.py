"""Counts for Prometheus, added up over all of a server's workers. No label holds a user's text."""

import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import prometheus_client as prometheus
from flask import Flask, Response, g, request
from prometheus_client import values
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from baitlens.errors import SetupError
from baitlens.stores import MemoryStore, RedisStore

_SHARED = "PROMETHEUS_MULTIPROC_DIR"
_PREFIX = "baitlens-metrics-"


def _share_between_workers() -> None:
    """Gunicorn's workers meet in a folder named after their parent, so none need be set up."""
    if _SHARED in os.environ or not os.environ.get("SERVER_SOFTWARE", "").startswith("gunicorn"):
        return
    root, own = Path(tempfile.gettempdir()), f"{_PREFIX}{os.getuid()}-"
    for earlier in root.glob(f"{own}*"):
        with suppress(ValueError, PermissionError):
            try:
                os.kill(int(earlier.name.removeprefix(own)), 0)
            except ProcessLookupError:
                shutil.rmtree(earlier, ignore_errors=True)
    folder = root / f"{own}{os.getppid()}"
    folder.mkdir(mode=0o700, exist_ok=True)
    if folder.lstat().st_uid != os.getuid():
        raise SetupError(f"{folder} is another user's. Set {_SHARED} to an empty folder.")
    os.environ[_SHARED] = str(folder)
    values.ValueClass = values.get_value_class()  # chosen at import, before the folder was known


class _RedisState(Collector):
    def __init__(self, store: RedisStore) -> None:
        self._store = store

    def collect(self) -> Iterator[GaugeMetricFamily]:
        self._store.read([b"baitlens:probe"])
        yield GaugeMetricFamily("baitlens_redis_up", "Whether Redis answers", self._store.is_up)


class Metrics:
    def __init__(self, app: Flask, store: MemoryStore | RedisStore) -> None:
        _share_between_workers()
        self._shown = prometheus.CollectorRegistry()
        own = None if _SHARED in os.environ else self._shown
        if own is None:
            MultiProcessCollector(self._shown)
        if isinstance(store, RedisStore):
            self._shown.register(_RedisState(store))

        def counter(name: str, meaning: str, *labels: str) -> prometheus.Counter:
            return prometheus.Counter(f"baitlens_{name}", meaning, labels, registry=own)

        self._requests = counter("requests", "Requests answered", "route", "status")
        self.items = counter("items", "Items asked about")
        self._judged = counter("judged", "Items that a model ran on: cache misses", "signal")
        self._seconds = prometheus.Histogram(
            "baitlens_request_seconds", "Time to answer", ["route"], registry=own
        )
        app.before_request(lambda: setattr(g, "started", time.perf_counter()))
        app.after_request(self._record)
        app.add_url_rule("/metrics", view_func=self.metrics)

    def judged(self, signal: str, items: int) -> None:
        self._judged.labels(signal).inc(items)

    def metrics(self) -> Response:
        content = prometheus.generate_latest(self._shown)
        return Response(content, content_type=prometheus.CONTENT_TYPE_PLAIN_0_0_4)

    def _record(self, response: Response) -> Response:
        route = request.url_rule.rule if request.url_rule else "unknown"
        self._requests.labels(route, response.status_code).inc()
        self._seconds.labels(route).observe(time.perf_counter() - g.started)
        return response
