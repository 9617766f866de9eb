"""Starts the real programs that are timed, and talks to them."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

import orjson
import psutil

from model_export.benchmark.reference import Item

BAITLENS = str(Path(sys.executable).with_name("baitlens"))


def environment(home: str, models: Path, **more: str) -> dict[str, str]:
    outside = {name: value for name, value in os.environ.items() if "BAITLENS_" not in name}
    return outside | {"BAITLENS_HOME": home, "BAITLENS_MODELS": str(models), **more}


def request_body(items: Sequence[Item], signals: Sequence[str] | None = None) -> bytes:
    return orjson.dumps({"items": items, "signals": signals})


class Program:
    def __init__(self, process: subprocess.Popen, port: int = 0) -> None:
        self.process, self.port = process, port

    def _family(self) -> list[psutil.Process]:
        own = psutil.Process(self.process.pid)
        return [own, *own.children(recursive=True)]

    def megabytes(self) -> float:
        """Resident memory of all its processes, with shared pages counted for each."""
        with suppress(psutil.NoSuchProcess):
            return sum(each.memory_info().rss for each in self._family()) / 1e6
        return 0

    def cpu_seconds(self) -> float:
        return sum(sum(each.cpu_times()[:2]) for each in self._family())

    def connect(self) -> HTTPConnection:
        return HTTPConnection("127.0.0.1", self.port)


def post(connection: HTTPConnection, body: bytes, path: str = "/v1/check") -> int:
    connection.request("POST", path, body, {"Content-Type": "application/json"})
    response = connection.getresponse()
    response.read()
    return response.status


@contextmanager
def _listening(command: list[str], env: dict[str, str] | None = None) -> Iterator[Program]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    quiet = subprocess.DEVNULL
    with subprocess.Popen([*command, str(port)], env=env, stdout=quiet, stderr=quiet) as process:
        try:
            while process.poll() is None:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.02)
            yield Program(process, port)
        finally:
            process.terminate()


@contextmanager
def server(models: Path, with_redis: bool = False) -> Iterator[Program]:
    """`baitlens serve` with its defaults, once it answers."""
    with (
        tempfile.TemporaryDirectory() as home,
        _listening(["redis-server", "--bind", "127.0.0.1", "--save", "", "--port"]) as redis,
    ):
        url = f"redis://127.0.0.1:{redis.port}" if with_redis else ""
        env = environment(home, models, BAITLENS_REDIS_URL=url)
        with _listening([BAITLENS, "serve", "--port"], env) as running:
            post(running.connect(), request_body([]))
            yield running
