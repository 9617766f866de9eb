"""Calls to a real server, as a client makes them."""

import socket
import time

import urllib3

_pool = urllib3.PoolManager(maxsize=64, retries=False, timeout=120)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def call(url, token=None, json=None, **headers):
    """A POST if there is JSON to send, on a new connection, so that any worker may get it."""
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    headers |= {"Connection": "close"} | ({"Authorization": f"Bearer {token}"} if token else {})
    return _pool.request("GET" if json is None else "POST", url, json=json, headers=headers)


def check(base, titles, token=None):
    items = [{"title": title} for title in titles]
    return call(f"{base}/v1/check", token, {"items": items, "signals": ["clickbait"]})


def eventually(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "It never came about"
        time.sleep(0.05)
    return found
