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
from baitlens.signals import SIGNALS
from baitlens.signals.base import Model, Result

_ITEMS_A_REQUEST = 50


class Client:
    def __init__(self, models: Path, name: str) -> None:
        # An empty home, so that no model of the user's own stands in.
        with tempfile.TemporaryDirectory() as home:
            settings = Settings(models=models, home=Path(home), redis_url=None)
            checker = Checker(settings, [name] if name in SIGNALS else [])
        self.signal: Model = checker.signals.get(name) or checker.bots
        self._app = create_app(settings, checker)

    def ask(self, items: Sequence[dict[str, Any]], explain: bool = False) -> list[Result]:
        def post(start: int) -> list[Result]:
            some, name = items[start : start + _ITEMS_A_REQUEST], self.signal.name
            path, request = "/v1/check", {"items": some, "explain": explain}
            if name not in SIGNALS:
                path, request, name = "/v1/accounts", {"accounts": some}, "bot"
            answer = self._app.test_client().post(path, json=request).get_json()
            return [result[name] for result in answer["results"]]

        with ThreadPoolExecutor(2) as pool:
            return list(chain(*pool.map(post, range(0, len(items), _ITEMS_A_REQUEST))))


def field(results: Sequence[Result], name: str, otherwise: Any = 0) -> list[Any]:
    """A skipped item stays in the figures, and counts as not flagged."""
    return [result.get(name, otherwise) for result in results]
