"""Asks the real app, so that every figure passes through the serving code."""

import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path
from typing import Any

from baitlens.api import create_app
from baitlens.checker import Checker
from baitlens.settings import Settings
from baitlens.signals.base import Result

_ITEMS_A_REQUEST = 200


class Client:
    def __init__(self, models: Path, signal: str) -> None:
        # An empty home, so that no model of the user's own stands in.
        with tempfile.TemporaryDirectory() as home:
            settings = Settings(models=models, home=Path(home), redis_url=None)
            checker = Checker(settings, [signal])
        self.signal = checker.signals[signal]
        self._app = create_app(settings, checker)

    def ask(self, items: Sequence[dict[str, Any]], explain: bool = False) -> list[Result]:
        def post(start: int) -> list[Result]:
            request = {"items": items[start : start + _ITEMS_A_REQUEST], "explain": explain}
            answer = self._app.test_client().post("/v1/check", json=request).get_json()
            return [result[self.signal.name] for result in answer["results"]]

        with ThreadPoolExecutor(2) as pool:
            return list(chain(*pool.map(post, range(0, len(items), _ITEMS_A_REQUEST))))


def field(results: Sequence[Result], name: str, otherwise: Any = 0) -> list[Any]:
    """A skipped item stays in the figures, and counts as not flagged."""
    return [result.get(name, otherwise) for result in results]
