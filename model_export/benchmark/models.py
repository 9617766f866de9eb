"""The models alone, each on one thread."""

import random
import time
from collections.abc import Callable, Iterator

import numpy as np

from baitlens.model_store import ModelStore
from baitlens.schema import parse_item
from baitlens.settings import Settings
from baitlens.signals import SIGNALS
from baitlens.signals.base import Signal
from model_export.baselines.youtube_svm import YoutubeSvm
from model_export.benchmark.reference import BATCH, Reference
from model_export.benchmark.row import Row, ratio
from model_export.data import Folders

_ROUNDS = 30


def _seconds(*jobs: Callable[[int], object]) -> list[float]:
    """Each job's total time. They take turns, so that a busy machine slows all alike."""
    totals = [0.0] * len(jobs)
    for number in range(_ROUNDS + 1):
        for index, job in enumerate(jobs):
            start = time.thread_time()
            job(number)
            totals[index] += time.thread_time() - start if number else 0  # the first warms up
    return totals


def _judge(signal: Signal, items: list[dict]) -> None:
    signal.judge([signal.read(parse_item(item)) for item in items], explain=False)


def _titles(folders: Folders, signal: Signal) -> Iterator[Row]:
    titles = [{"title": row["title"]} for row in folders.rows("engagement/youtube", "test")]
    random.Random(0).shuffle(titles)
    batches = [titles[start : start + BATCH] for start in range(0, len(titles), BATCH)]
    reference, svm = Reference(), YoutubeSvm(folders.rows("clickbait/youtube-by-channel"))
    theirs, ours, classic = _seconds(
        lambda n: reference.embed(batches[n]),
        lambda n: _judge(signal, batches[n]),
        lambda n: svm.margins([each | {"views": 1_000} for each in batches[n]], ["views"]),
    )
    yield ratio("Clickbait titles a second, in-process, against the reference", theirs / ours, 3.5)
    yield ratio("The Word2Vec and SVM baseline's", theirs / classic)


def _articles(folders: Folders, signal: Signal) -> Iterator[Row]:
    rows = [row for row in folders.rows("mismatch/articles", "test") if row["lang"] == "en"]
    random.Random(0).shuffle(rows)
    session, tokens = signal.folder.session(), np.arange(1_000, 1_256)

    def article(number: int, copies: int) -> None:
        # Other articles' text, cut to this one's length, so that no sentence repeats.
        own = rows[number]["body"]
        more = "\n\n".join(row["body"] for row in rows[number + 1 : number + 4 * copies])
        body = f"{own}\n\n{more}"[: len(own) * copies]
        _judge(signal, [{"title": rows[number]["title"], "body": body}])

    one_pass, single, tenfold = _seconds(
        lambda _: session.run(None, {"tokens": tokens}),
        lambda n: article(n, 1),
        lambda n: article(n, 10),
    )
    measure = "An article's mismatch, against one 256-token pass of its int8 model"
    yield ratio(measure, single / one_pass, most=2)
    yield ratio("Ten times the article's text, against the article", tenfold / single, most=2)


def rows(folders: Folders) -> Iterator[Row]:
    models = ModelStore(Settings(models=folders.models, threads=1))
    yield from _titles(folders, SIGNALS["clickbait"](models))
    yield from _articles(folders, SIGNALS["mismatch"](models))
