"""The manipulation model's figures."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from baitlens.signals.base import Result
from model_export.baselines.tfidf import vectorizer
from model_export.data import Folders, Row
from model_export.evaluation.client import Client, field
from model_export.evaluation.measures import Measure, auc, measure, share
from model_export.manipulation.examples import is_wire_report

# The file, the label, the field of the answer that is scored, and the target.
_TARGETS = (
    ("babe", "emotional", "emotional", 0.88),
    ("unlp2025", "emotional", "emotional", 0.86),
    ("unlp2025", "argument", "argument", 0.80),
    ("texty-uk", "emotional", "emotional", 0.89),
    ("texty-uk", "argument", "argument", 0.79),
    ("hyperpartisan", "hyperpartisan", "score", 0.88),
)
# The second pairs are on no list of the model's, and so test what it learnt.
_SWAPS = {
    "well-known names": (("Trump", "Republican"), ("Obama", "Democrat")),
    "lesser-known names": (("Hawley", "Federalist"), ("Klobuchar", "Green")),
}


def _baselines(folders: Folders, name: str, label: str, rows: list[Row]) -> dict[str, Any]:
    nearest = "unlp2025" if name == "texty-uk" else name
    train = folders.rows(f"manipulation/{nearest}")
    model = make_pipeline(vectorizer(), LogisticRegression(C=4))
    model.fit([row["text"] for row in train], [row[label] for row in train])
    return {"TF-IDF": model.decision_function([row["text"] for row in rows])}


def _textys_own(rows: list[Row], label: str) -> dict[str, float]:
    pairs = [(row[label], (row["texty_model"] or {}).get(label)) for row in rows]
    known = np.array([pair for pair in pairs if pair[1] is not None])
    return {f"Texty's own model, on the {len(known)} that it scored": round(auc(*known.T), 4)}


def _measures(folders: Folders, client: Client, full: bool) -> Iterator[Measure]:
    def ask(texts: Sequence[str]) -> list[Result]:
        return client.ask([{"title": "An article", "body": text} for text in texts])

    for name, label, scored, target in _TARGETS:
        rows = [r for r in folders.rows(f"manipulation/{name}", "test") if r.get(label) is not None]
        if full or name in {"babe", "unlp2025"}:
            figure = measure(
                f"`{name}`, {scored}, AUC",
                auc,
                [row[label] for row in rows],
                field(ask([row["text"] for row in rows]), scored),
                _baselines(folders, name, label, rows) if full else None,
                at_least=target,
            )
            figure["baselines"] |= _textys_own(rows, label) if name == "texty-uk" else {}
            yield figure
    articles = [row for row in folders.rows("mismatch/articles", "test") if row["lang"] == "en"]
    wire = [row["body"] for row in articles if is_wire_report(row)]
    yield share("BBC, Reuters and AP reports flagged", field(ask(wire), "flagged"), at_most=0.05)
    if not full:
        return
    for leaning in ("left", "center", "right"):
        bodies = [row["body"] for row in articles if row.get("leaning") == leaning]
        yield share(f"Articles flagged, outlets rated {leaning}", field(ask(bodies), "flagged"))

    posts = [row for row in folders.rows("manipulation/unlp2025", "test") if row["spans"]]
    quotes = field(ask([row["text"] for row in posts]), "evidence", [])
    hits = [_is_marked(row, own[0]) for row, own in zip(posts, quotes, strict=True) if own]
    yield share("`unlp2025`: the first quoted sentence holds words that people marked", hits)

    sentences = [row["text"] for row in folders.rows("manipulation/babe", "test")]
    named = [text for text in sentences if "Trump" in text or "Republican" in text]
    for name, (one, other) in _SWAPS.items():
        flags = [
            field(
                ask([t.replace("Trump", who).replace("Republican", of) for t in named]), "flagged"
            )
            for who, of in (one, other)
        ]
        yield share(
            f"Verdicts moved by swapping {name}", [a != b for a, b in zip(*flags, strict=True)]
        )


def _is_marked(row: Row, sentence: str) -> bool:
    start = row["text"].find(sentence)
    return any(s["start"] < start + len(sentence) and start < s["end"] for s in row["spans"])


def evaluate(folders: Folders, full: bool) -> dict[str, Any]:
    client = Client(folders.models, "manipulation")
    return {"model": client.signal.version, "measures": list(_measures(folders, client, full))}
