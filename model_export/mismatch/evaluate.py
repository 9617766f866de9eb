"""The mismatch model's figures."""

import random
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from baitlens.runtime import ModelFolder
from baitlens.sentences import sentence_spans
from baitlens.signals.base import Result
from baitlens.signals.mismatch.similarity import Siamese
from baitlens.text import clean_title, plain
from model_export.baselines.similarity import Doc2VecDistance, missing_words
from model_export.data import Folders, Row
from model_export.evaluation.client import Client, field
from model_export.evaluation.measures import Measure, auc, measure, share
from model_export.mismatch.examples import fnc1_rows

_CAVEAT = "The misleading headlines are model-written; no set judged by people could be had."
_STANCES = ("agree", "disagree", "discuss", "unrelated")
_UNRELATED = _STANCES.index("unrelated")
Baselines = dict[str, Callable[[Row], float]]


def _baselines(folders: Folders) -> Baselines:
    folder = ModelFolder(folders.models / "mismatch")
    siamese = Siamese(folder)

    def distance(row: Row) -> float:
        comparison = siamese.compare(clean_title(row["title"]), row["body"], None)
        return 1 - comparison.cosine if comparison else 0

    return {
        "word overlap": missing_words,
        "Doc2Vec": Doc2VecDistance(folders.rows("mismatch/articles")[::4]),
        "Siamese alone": distance,
    }


def _swapped(rows: list[Row]) -> list[Row]:
    """Each headline on another article's body, in the same language."""
    order = sorted(random.Random(0).sample(rows, len(rows)), key=lambda row: row["lang"])
    return [
        own | {"body": other["body"]}
        for own, other in pairwise(order)
        if own["lang"] == other["lang"]
    ]


def _holds(passages: Sequence[str], marked: Sequence[str]) -> bool:
    """Whether a passage holds a marked text, or is a good part of one."""
    found, wanted = [plain(each) for each in passages], [plain(each) for each in marked]
    return any(w in f or (len(f) > 20 and f in w) for f in found for w in wanted)


def _stance(result: Result) -> int:
    verdict = "unrelated" if result.get("reason") == "unclear" else result.get("verdict")
    if verdict == "supported" and not result["hearsay"]:
        return _STANCES.index("agree")
    return _STANCES.index(
        {"contradicted": "disagree", "unrelated": "unrelated"}.get(verdict or "", "discuss")
    )


def _weighted_score(truth: NDArray, stances: NDArray) -> float:
    related = truth != _UNRELATED
    earned = 0.25 * (related == (stances != _UNRELATED)) + 0.75 * (related & (truth == stances))
    return 100 * earned.sum() / (0.25 + 0.75 * related).sum()


def _measures(
    folders: Folders, client: Client, baselines: Baselines, full: bool
) -> Iterator[Measure]:
    def ask(rows: Sequence[Row]) -> list[Result]:
        return client.ask([{"title": row["title"], "body": row["body"]} for row in rows])

    articles = folders.rows("mismatch/articles", "test")
    english = [row for row in articles if row["lang"] == "en"]
    foreign = [row for row in articles if row["lang"] != "en"]
    limits = {name: np.quantile(list(map(each, english)), 0.97) for name, each in baselines.items()}

    def flagged(name: str, rows: list[Row], compare: bool = False, **target: Any) -> Measure:
        others = {n: [b(row) > limits[n] for row in rows] for n, b in baselines.items() if compare}
        return share(name, field(ask(rows), "flagged"), baselines=others, **target)

    made = folders.rows("mismatch/rewritten-headlines", "test")
    yield measure(
        "Model-written misleading against fair headlines, AUC",
        auc,
        [row["label"] for row in made],
        field(ask(made), "score"),
        {name: list(map(each, made)) for name, each in baselines.items()},
        [row["group"] for row in made],
        at_least=0.92,
    )
    misleading = [row for row in made if row["label"]]
    yield flagged("Misleading headlines flagged", misleading, compare=True, at_least=0.55)
    for kind in (
        "contradiction",
        "number",
        "entity",
        "overstatement",
        "unsupported",
        "fair",
        "original",
    ):
        yield flagged(f"– kind `{kind}` flagged", [row for row in made if row["kind"] == kind])
    if not full:
        return
    yield flagged("Real English articles flagged", english, at_most=0.03)
    judged = [result["status"] == "ok" for result in ask(english)]
    yield share("Real English articles given a verdict", judged, at_least=0.9)
    yield flagged("Headlines on another article flagged", _swapped(english), True, at_least=0.9)
    yield flagged("The same in other languages", _swapped(foreign))
    yield flagged("Real articles in other languages flagged", foreign)

    marked = [row for row in made if row.get("evidence")]
    backwards = [row | {"body": "\n\n".join(row["body"].split("\n\n")[::-1])} for row in marked]
    for name, rows in {
        "Evidence quoted": marked,
        "The same with paragraphs reversed": backwards,
    }.items():
        quotes = field(ask(rows), "evidence", [])
        hits = [_holds(own, [row["evidence"]]) for own, row in zip(quotes, rows, strict=True)]
        yield share(name, hits, at_least=0.7)

    teasers = folders.rows("mismatch/spoilers", "test")
    leads = [row["body"][slice(*next(sentence_spans(row["body"], "en")))] for row in teasers]
    answered, by_lead = (
        [_holds([text], row["spoiler"]) for text, row in zip(texts, teasers, strict=True)]
        for texts in (field(ask(teasers), "answer", ""), leads)
    )
    yield share("Teasers answered", answered, baselines={"lead sentence": by_lead}, at_least=0.5)

    yield share("Real English articles given an answer", ["answer" in r for r in ask(english)])

    pairs = fnc1_rows(folders, "test")
    truth = [_STANCES.index(row["stance"]) for row in pairs]
    stances, bodies = list(map(_stance, ask(pairs))), [row["body_id"] for row in pairs]
    yield measure("FNC-1, weighted score", _weighted_score, truth, stances, None, bodies, 85)


def evaluate(folders: Folders, full: bool) -> dict[str, Any]:
    client = Client(folders.models, "mismatch")
    measures = list(_measures(folders, client, _baselines(folders) if full else {}, full))
    return {"model": client.signal.version, "measures": measures, "caveat": _CAVEAT}
