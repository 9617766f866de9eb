"""Speed, as ratios of things timed in turns within one run, each on one thread."""

import random
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from baitlens.model_store import ModelStore
from baitlens.runtime import open_session
from baitlens.schema import parse_item
from baitlens.settings import Settings
from baitlens.signals import SIGNALS
from baitlens.signals.base import Signal
from model_export.data import Folders

_REFERENCE = "Xenova/all-MiniLM-L6-v2"
_ROUNDS = 30
_BATCH = 50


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


def _titles(folders: Folders, signal: Signal) -> str:
    titles = [row["title"] for row in folders.rows("engagement/youtube", "test")]
    random.Random(0).shuffle(titles)
    batches = [titles[start : start + _BATCH] for start in range(0, len(titles), _BATCH)]
    session = open_session(Path(hf_hub_download(_REFERENCE, "onnx/model.onnx")))
    tokenizer = Tokenizer.from_file(hf_hub_download(_REFERENCE, "tokenizer.json"))
    tokenizer.enable_padding()

    def reference(number: int) -> None:
        encodings = tokenizer.encode_batch_fast(batches[number])
        tokens = np.array([each.ids for each in encodings])
        mask = np.array([each.attention_mask for each in encodings])
        session.run(None, {"input_ids": tokens, "attention_mask": mask, "token_type_ids": 0 * mask})

    theirs, ours = _seconds(reference, lambda n: _judge(signal, [{"title": t} for t in batches[n]]))
    return f"Clickbait: {theirs / ours:.1f} times the titles a second of {_REFERENCE} in fp32"


def _articles(folders: Folders, signal: Signal) -> str:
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
    return (
        f"Mismatch: an article costs {single / one_pass:.2f} passes of 256 tokens; "
        f"ten times the text takes {tenfold / single:.2f} times as long"
    )


def report(folders: Folders) -> str:
    models = ModelStore(Settings(models=folders.models, threads=1))
    lines = (
        _titles(folders, SIGNALS["clickbait"](models)),
        _articles(folders, SIGNALS["mismatch"](models)),
    )
    return "\n".join(lines)
