"""Where cached results and request counts lie: in Redis, or in this process."""

import logging
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import redis
from cachetools import TTLCache
from redis.backoff import NoBackoff
from redis.client import Pipeline
from redis.retry import Retry

log = logging.getLogger(__name__)
_TIMEOUT_SECONDS = 0.25
_SECONDS_BETWEEN_PROBES = 1
_SECONDS_BETWEEN_WARNINGS = 60
_COUNT_SECONDS = 120
_MOST_COUNTS = 10_000


class MemoryStore:
    def __init__(self, entries: int, seconds: int) -> None:
        self._entries: TTLCache[bytes, bytes] = TTLCache(entries, seconds)
        self._counts: TTLCache[bytes, int] = TTLCache(_MOST_COUNTS, _COUNT_SECONDS)
        self._lock = threading.Lock()

    def read(self, keys: Sequence[bytes]) -> Sequence[bytes | None]:
        with self._lock:
            return [self._entries.get(key) for key in keys]

    def write(self, entries: Mapping[bytes, bytes]) -> None:
        with self._lock:
            self._entries.update(entries)

    def count(self, key: bytes) -> int:
        """Adds one to a short-lived counter, and returns it."""
        with self._lock:
            self._counts[key] = total = self._counts.get(key, 0) + 1
        return total


def connect(url: str) -> redis.Redis:
    return redis.Redis.from_url(
        url,
        socket_timeout=_TIMEOUT_SECONDS,
        socket_connect_timeout=_TIMEOUT_SECONDS,
        retry=Retry(NoBackoff(), 0),
    )


class RedisStore:
    """One round trip a call. After a failure no request waits for Redis until it answers again."""

    def __init__(self, url: str, seconds: int) -> None:
        self._seconds = seconds
        self._redis = connect(url)
        self._own_counts = MemoryStore(1, seconds)
        self._probing = threading.Lock()
        self._next_warning = 0.0

    @property
    def is_up(self) -> bool:
        return not self._probing.locked()

    def read(self, keys: Sequence[bytes]) -> Sequence[bytes | None]:
        replies = self._ask(lambda pipeline: pipeline.mget(keys))
        return replies[0] if replies else [None] * len(keys)

    def write(self, entries: Mapping[bytes, bytes]) -> None:
        self._ask(lambda pipe: [pipe.set(*entry, ex=self._seconds) for entry in entries.items()])

    def count(self, key: bytes) -> int:
        # A hash, so that a stray string under this key cannot pass for a count.
        replies = self._ask(lambda pipe: (pipe.hincrby(key, "n"), pipe.expire(key, _COUNT_SECONDS)))
        own = self._own_counts.count(key)
        return max(replies[0], own) if replies else own

    def _ask(self, commands: Callable[[Pipeline], object]) -> list[Any] | None:
        if not self.is_up:
            return None
        pipeline = self._redis.pipeline(transaction=False)
        commands(pipeline)
        try:
            return pipeline.execute()
        except redis.ResponseError as error:  # a full Redis says no at once, and still reads
            self._warn(error)
        except (redis.RedisError, ValueError) as error:
            self._warn(error)
            if self._probing.acquire(blocking=False):
                threading.Thread(target=self._probe, daemon=True).start()
        return None

    def _probe(self) -> None:
        while True:
            time.sleep(_SECONDS_BETWEEN_PROBES)
            with suppress(redis.RedisError, ValueError):
                self._redis.get("baitlens:probe")
                self._probing.release()
                return

    def _warn(self, error: Exception) -> None:
        if time.monotonic() >= self._next_warning:
            self._next_warning = time.monotonic() + _SECONDS_BETWEEN_WARNINGS
            log.warning("Redis failed (%s); answering without it for now.", type(error).__name__)
