"""The checks behind `baitlens doctor`. Each describes what it found, or raises with the fix."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import redis
import urllib3

from baitlens.api.server import check_port
from baitlens.cache import open_cache
from baitlens.checker import Checker
from baitlens.errors import SetupError
from baitlens.settings import Settings, load_settings, unknown_variables
from baitlens.signals import SIGNALS
from baitlens.stores import connect
from baitlens.tokens import TokenStore

_SAMPLE = {"title": "Council repairs the bridge", "body": "The council repaired the bridge. " * 6}


class Finding(NamedTuple):
    subject: str
    is_fine: bool
    text: str


def _settings() -> str:
    load_settings()
    unknown = ", ".join(unknown_variables())
    return f"Valid. Not used: {unknown}." if unknown else "Valid."


def _home(settings: Settings) -> str:
    nearest = next(path for path in (settings.home, *settings.home.parents) if path.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise SetupError(f"Cannot write in {nearest}. Set BAITLENS_HOME to a folder of your own.")
    return str(settings.home)


def _model(settings: Settings, name: str) -> str:
    checker = Checker(settings.model_copy(update={"redis_url": None}), [name])
    return f"Loads and answers, version {checker.check([_SAMPLE])['models'][name]}."


def _bots(settings: Settings) -> str:
    checker = Checker(settings.model_copy(update={"redis_url": None}), [])
    return f"Loads, version {checker.bots.version}."


def _redis(settings: Settings) -> str:
    if settings.redis_url is None:
        return "Not set, so each worker caches and counts requests by itself."
    open_cache(settings)
    where = f"{settings.redis_url.host}:{settings.redis_url.port}"
    try:
        connect(str(settings.redis_url)).set("baitlens:probe", "", ex=1)
    except redis.AuthenticationError:
        raise SetupError(f"{where} refuses the password. Correct BAITLENS_REDIS_URL.") from None
    except redis.OutOfMemoryError:
        raise SetupError(f"{where} is full. Set its maxmemory-policy to allkeys-lru.") from None
    except redis.ResponseError as error:
        raise SetupError(
            f"{where} takes no writes ({error}). Correct BAITLENS_REDIS_URL."
        ) from None
    except (redis.RedisError, ValueError):
        message = f"No answer from {where}. Start Redis, or correct or unset BAITLENS_REDIS_URL."
        raise SetupError(message) from None
    return f"{where} answers and takes writes."


def _tokens(settings: Settings) -> str:
    store = TokenStore(settings.token_folder)
    if not store.is_locked():
        return "None, so only this machine is answered. `baitlens token create` lets others in."
    if not (tokens := store.all()):
        raise SetupError(
            f"Nobody can get in. Run `baitlens token create`, or delete {store.folder}."
        )
    return f"{len(tokens)}; every request needs one."


def _port(host: str, port: int) -> str:
    try:
        check_port(host, port)
    except SetupError:
        own = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        probe = urllib3.HTTPConnectionPool(own, port, timeout=2, retries=False)
        with suppress(urllib3.exceptions.HTTPError, ValueError, LookupError, TypeError):
            if probe.request("GET", "/healthz").json()["service"] == "baitlens":
                return f"Baitlens is running on {port}."
        raise
    return f"{port} is free."


def _found(subject: str, check: Callable[[], str]) -> Finding:
    try:
        return Finding(subject, True, check())
    except (SetupError, OSError) as error:
        return Finding(subject, False, str(error))


def diagnose(host: str, port: int) -> Iterator[Finding]:
    yield (first := _found("Settings", _settings))
    if first.is_fine:
        settings = load_settings()
        yield _found("Home", partial(_home, settings))
        for name in SIGNALS:
            yield _found(name.capitalize(), partial(_model, settings, name))
        yield _found("Accounts", partial(_bots, settings))
        yield _found("Redis", partial(_redis, settings))
        yield _found("Tokens", partial(_tokens, settings))
    yield _found("Port", partial(_port, host, port))
