"""Asks a Baitlens server, and waits when it says to."""

import json
import threading
from collections.abc import Sequence
from typing import Any

import urllib3

from baitlens.errors import Refusal, SetupError

_MOST_FAILURES = 5
_LONGEST_WAIT = 120


class Remote:
    def __init__(self, address: str, token: str | None) -> None:
        """`address` is the server's, or a pairing string."""
        url, _, paired = address.strip().partition("#token=")
        self._url = (url if "://" in url else f"http://{url}").rstrip("/")
        self._headers = {"Content-Type": "application/json"}
        if token := (paired or token or "").rpartition("#token=")[2].strip():
            if not token.isascii() or not token.isprintable():
                raise SetupError("The token holds characters that no token has. Copy it again.")
            self._headers["Authorization"] = f"Bearer {token}"
        timeout = urllib3.Timeout(connect=10, read=600)
        # No redirect is followed, so the token goes to this address alone.
        self._pool = urllib3.PoolManager(maxsize=2, timeout=timeout, retries=False)
        self._given_up = threading.Event()
        self._has_answered = False

    def give_up(self) -> None:
        self._given_up.set()

    def check(
        self, items: list[Any], signals: Sequence[str], explain: bool = False, fetch: bool = False
    ) -> dict[str, Any]:
        asked = {"items": items, "signals": signals, "explain": explain, "fetch": fetch}
        body = json.dumps(asked).encode()
        failures = 0
        while True:
            status, wait, answer = self._post(body)
            if status == 200 and "results" in answer:
                self._has_answered = True
                return answer
            if wait is None and status < 500 and status != 0:
                raise self._refusal(status, answer)
            failures += wait is None
            if failures > (_MOST_FAILURES if self._has_answered else 0):
                raise SetupError(f"The server at {self._url} does not answer. Is it running?")
            if self._given_up.wait(min(wait or 2**failures, _LONGEST_WAIT)):
                raise SetupError("The batch was stopped.")

    def _post(self, body: bytes) -> tuple[int, int | None, dict[str, Any]]:
        """The status, or 0 for no answer; the seconds to wait, if told to; and the JSON."""
        url = f"{self._url}/v1/check"
        try:
            response = self._pool.request("POST", url, body, headers=self._headers, redirect=False)
        except urllib3.exceptions.HTTPError:
            return 0, None, {}
        told = response.headers.get("Retry-After", "")
        try:
            answer = dict(response.json())
        except (ValueError, TypeError):
            answer = {}
        return response.status, int(told) if told.isdecimal() else None, answer

    def _refusal(self, status: int, answer: dict[str, Any]) -> Exception:
        match answer:
            case {"error": {"code": str(code), "message": str(message)}}:
                hint = " Give --server a pairing string, or set BAITLENS_TOKEN."
                return Refusal(code, message + (hint if status == 401 else ""))
        return SetupError(f"{self._url} answers with status {status}, and not as Baitlens does.")
