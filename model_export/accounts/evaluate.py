"""The bot model's figures."""

import json
from collections.abc import Iterator
from typing import Any

from model_export.data import Folders, Row
from model_export.evaluation.client import Client, field
from model_export.evaluation.measures import Measure, auc, measure, share

_CAVEAT = "Bots that pass as people were not in the data."


def _measures(folders: Folders, client: Client) -> Iterator[Measure]:
    def rows(name: str) -> list[Row]:
        return folders.rows(f"accounts/{name}", "test")

    def accuracy(name: str, asked: list[Row], **target: Any) -> Measure:
        flags = field(client.ask(asked), "flagged")
        return share(
            name, [f == row["label"] for f, row in zip(flags, asked, strict=True)], **target
        )

    def ranked(name: str, asked: list[Row], target: float) -> Measure:
        labels, scores = [row["label"] for row in asked], field(client.ask(asked), "score")
        return measure(name, auc, labels, scores, at_least=target)

    def flagged(name: str, asked: list[Row], **target: Any) -> Measure:
        return share(name, field(client.ask(asked), "flagged"), **target)

    yield accuracy("`weibo`, accuracy", rows("weibo"), at_least=0.95)
    yield accuracy("– without the profile", [row | {"profile": None} for row in rows("weibo")])
    yield accuracy("– without the posts", [row | {"posts": None} for row in rows("weibo")])
    yield accuracy("`weibo-text-only`, accuracy", rows("weibo-text-only"))
    long = [row for row in rows("reddit-automated") if len(row["posts"]) >= 8]
    yield ranked("`reddit-automated` with 8 or more posts, AUC", long, 0.97)
    yield flagged("– its bots flagged", [row for row in long if row["label"]], at_least=0.8)
    people = [row for row in rows("reddit-automated") + rows("reddit-humans") if not row["label"]]
    yield flagged("Its controls and `reddit-humans` flagged", people, at_most=0.01)
    yield ranked("`reddit-text-only`, AUC", rows("reddit-text-only"), 0.93)
    yield flagged("– its bots flagged too", [r for r in rows("reddit-text-only") if r["label"]])


def evaluate(folders: Folders, full: bool) -> dict[str, Any]:
    client = Client(folders.models, "accounts")
    return {
        "model": client.signal.version,
        "measures": list(_measures(folders, client)),
        "cross_validated": json.loads(
            (client.signal.folder.path / "cross-validation.json").read_bytes()
        ),
        "caveat": _CAVEAT,
    }
