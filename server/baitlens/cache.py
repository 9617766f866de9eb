"""Keeps results for a while, in Redis or in this process. Neither ever holds readable text."""

import hashlib
import logging
import os
import secrets
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol

import orjson
import redis
from cachetools import TTLCache
from redis.backoff import NoBackoff
from redis.retry import Retry

from baitlens.errors import SetupError
from baitlens.settings import Settings

log = logging.getLogger(__name__)
_REDIS_TIMEOUT_SECONDS = 0.25
_SECONDS_WITHOUT_REDIS = 5
_SEAL_BYTES = 8


class Store(Protocol):
    def read(self, keys: Sequence[bytes]) -> Sequence[bytes | None]: ...
    def write(self, entries: Mapping[bytes, bytes]) -> None: ...


class MemoryStore:
    def __init__(self, entries: int, seconds: int) -> None:
        self._entries: TTLCache[bytes, bytes] = TTLCache(entries, seconds)
        self._lock = threading.Lock()

    def read(self, keys: Sequence[bytes]) -> Sequence[bytes | None]:
        with self._lock:
            return [self._entries.get(key) for key in keys]

    def write(self, entries: Mapping[bytes, bytes]) -> None:
        with self._lock:
            self._entries.update(entries)


class RedisStore:
    """One round trip a batch. After a failure Redis is left alone for a few seconds."""

    def __init__(self, url: str, seconds: int) -> None:
        self._seconds = seconds
        self._resting_until = 0.0
        self._redis = redis.Redis.from_url(
            url,
            socket_timeout=_REDIS_TIMEOUT_SECONDS,
            socket_connect_timeout=_REDIS_TIMEOUT_SECONDS,
            retry=Retry(NoBackoff(), 0),
        )

    def read(self, keys: Sequence[bytes]) -> Sequence[bytes | None]:
        if time.monotonic() >= self._resting_until:
            try:
                return self._redis.mget(keys)  # type: ignore[return-value]
            except redis.RedisError as error:
                self._rest(error)
        return [None] * len(keys)

    def write(self, entries: Mapping[bytes, bytes]) -> None:
        if time.monotonic() >= self._resting_until:
            pipeline = self._redis.pipeline(transaction=False)
            for key, value in entries.items():
                pipeline.set(key, value, ex=self._seconds)
            try:
                pipeline.execute()
            except redis.RedisError as error:
                self._rest(error)

    def _rest(self, error: redis.RedisError) -> None:
        log.warning("Redis failed (%s); answering without it for now.", type(error).__name__)
        self._resting_until = time.monotonic() + _SECONDS_WITHOUT_REDIS


class Cache:
    """Keys are keyed hashes, so that nobody can test for a title without the secret.

    Each value is sealed to its key, so that one that was damaged or swapped counts as a miss.
    """

    def __init__(self, store: Store, secret: bytes) -> None:
        self._store = store
        self._secret = hashlib.sha256(secret).digest()

    def key(self, *parts: object) -> bytes:
        return b"baitlens:" + self._hash(orjson.dumps(parts), 16).hex().encode()

    def get(self, keys: Sequence[bytes]) -> dict[bytes, dict[str, Any]]:
        values = self._store.read(keys) if keys else []
        return {
            key: orjson.loads(value[_SEAL_BYTES:])
            for key, value in zip(keys, values, strict=True)
            if value and value == self._sealed(key, value[_SEAL_BYTES:])
        }

    def put(self, results: Mapping[bytes, dict[str, Any]]) -> None:
        if results:
            sealed = {key: self._sealed(key, orjson.dumps(each)) for key, each in results.items()}
            self._store.write(sealed)

    def _sealed(self, key: bytes, value: bytes) -> bytes:
        return self._hash(key + value, _SEAL_BYTES) + value

    def _hash(self, content: bytes, size: int) -> bytes:
        return hashlib.blake2b(content, key=self._secret, digest_size=size).digest()


def open_cache(settings: Settings) -> Cache:
    if settings.redis_url is None:
        store = MemoryStore(settings.cache_entries, settings.cache_seconds)
        return Cache(store, secrets.token_bytes())
    if settings.cache_secret:
        secret = settings.cache_secret.get_secret_value().encode()
    else:
        secret = _stored_secret(settings.home / "cache-secret")
    return Cache(RedisStore(str(settings.redis_url), settings.cache_seconds), secret)


def _stored_secret(path: Path) -> bytes:
    try:
        if not path.exists():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=path.parent, buffering=0) as draft:
                draft.write(secrets.token_hex().encode())
                # Workers start together: linking lets exactly one whole secret win.
                with suppress(FileExistsError):
                    os.link(draft.name, path)
        return path.read_bytes()
    except OSError as error:
        raise SetupError(
            f"Cannot keep {path} ({error.strerror}). Set BAITLENS_HOME or BAITLENS_CACHE_SECRET."
        ) from None
