"""Keeps results for a while, in Redis or in this process. Neither ever holds readable text."""

import hashlib
import os
import secrets
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import orjson

from baitlens.errors import SetupError
from baitlens.settings import Settings
from baitlens.stores import MemoryStore, RedisStore

_SEAL_BYTES = 8


class Cache:
    """Keys are keyed hashes, so that nobody can test for a title without the secret.

    Each value is sealed to its key, so that one that was damaged or swapped counts as a miss.
    """

    def __init__(self, store: MemoryStore | RedisStore, secret: bytes) -> None:
        self.store = store
        self._secret = hashlib.sha256(secret).digest()

    def key(self, *parts: object) -> bytes:
        return b"baitlens:" + self._hash(orjson.dumps(parts), 16).hex().encode()

    def get(self, keys: Sequence[bytes]) -> dict[bytes, dict[str, Any]]:
        values = self.store.read(keys) if keys else []
        return {
            key: orjson.loads(value[_SEAL_BYTES:])
            for key, value in zip(keys, values, strict=True)
            if value and value == self._sealed(key, value[_SEAL_BYTES:])
        }

    def put(self, results: Mapping[bytes, dict[str, Any]]) -> None:
        if results:
            sealed = {key: self._sealed(key, orjson.dumps(each)) for key, each in results.items()}
            self.store.write(sealed)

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
        # Replicas that share a token store then share their cached results too.
        secret = _stored_secret((settings.tokens or settings.home) / "cache-secret")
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
            f"Cannot keep {path} ({error.strerror}). Set BAITLENS_CACHE_SECRET instead."
        ) from None
