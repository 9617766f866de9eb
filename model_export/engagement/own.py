"""Trains a forecast for the user's own subreddits, and puts it in use if it is better."""

import logging
import shutil
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from baitlens.errors import Refusal
from baitlens.model_store import OWN_PREFIX, ModelStore
from baitlens.runtime import MODEL_FORMAT, ModelFolder
from baitlens.settings import Settings
from baitlens.signals.base import Result
from baitlens.signals.engagement import Engagement
from baitlens.signals.engagement.facts import log_count
from baitlens.signals.engagement.forecaster import Forecaster
from baitlens.signals.engagement.post import GONE
from model_export.data import Row, write_json
from model_export.engagement import samples, venue
from model_export.engagement.metrics import spearman_within, with_communities

log = logging.getLogger(__name__)
MOST_POSTS = 100_000
FEWEST_POSTS = 200
_FEWEST_A_SUBREDDIT = 30
_NEWEST_SHARE = 0.15
_AUTHOR_FIGURES = ("link_karma", "comment_karma", "age_days")


class Quality(NamedTuple):
    error: float  # of the log score, as a root mean square
    spearman: float


def _split(rows: Sequence[Row]) -> tuple[list[Row], list[Row]]:
    """Each subreddit's older and newest posts. Those with too few are left out."""
    rows = [row for row in rows if row["selftext"] not in GONE]
    sizes, seen = Counter(row["subreddit"] for row in rows), Counter[str]()
    older: list[Row] = []
    newest: list[Row] = []
    for row in sorted(rows, key=lambda row: -row["created_utc"]):
        name = row["subreddit"]
        seen[name] += 1
        if sizes[name] >= _FEWEST_A_SUBREDDIT:
            is_self = None if row["is_self"] is None else bool(row["is_self"])
            figures = {key: row[key] for key in _AUTHOR_FIGURES}
            part = newest if seen[name] <= _NEWEST_SHARE * sizes[name] else older
            part.append(row | {"is_self": is_self, "author_figures": figures})
    if len(older) + len(newest) < FEWEST_POSTS:
        raise Refusal(
            "too_few_posts",
            f"Training needs {FEWEST_POSTS} scored posts, from subreddits with at least "
            f"{_FEWEST_A_SUBREDDIT} each; there are {len(older) + len(newest)}.",
        )
    return older, newest


def _quality(results: list[Result], rows: list[Row], stand_in: float) -> Quality:
    truth = np.array([log_count(row["score"]) for row in rows])
    typical = np.array([log_count(each["p50"]) if "p50" in each else stand_in for each in results])
    ranked = with_communities(truth, [row["subreddit"] for row in rows])
    scores = np.array([each.get("score", 0.5) for each in results])
    error = float(np.sqrt(np.mean((truth - typical) ** 2)))
    return Quality(round(error, 3), round(np.nan_to_num(spearman_within(ranked, scores)), 3))


def retrain(rows: Sequence[Row], settings: Settings) -> str:
    """Returns what was found and done, for the user to read."""
    older, newest = _split(rows)
    models = ModelStore(settings)
    present = Engagement(models)
    covered = set(present.own.config["communities"] if present.own else ())
    if lost := sorted(covered - {row["subreddit"] for row in older}):
        message = f"Your present model also covers {', '.join(lost)}. Name each with --subreddit."
        raise Refusal("would_lose_subreddits", message)
    items = {row["id"]: item for row, item in samples.with_authors(older + newest)}
    posts = [samples.post_from(items[row["id"]]) for row in newest]
    # Where the present model gives no count, it is scored as guessing a typical subreddit's.
    means = [each["community.mean"] for each in present.reddit.config["communities"].values()]
    stand_in = float(np.median(means))

    models.own_root.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".training-", dir=models.own_root) as scratch:
        folder = Path(scratch, "model")
        venue.train(samples.reddit(older), present.encoder, folder)
        log.info("Comparing on the newest %d posts", len(posts))
        candidate = Forecaster(ModelFolder(folder), "reddit", present.encoder)
        new = _quality(candidate.forecast(posts, False), newest, stand_in)
        old = _quality(present.judge(posts, False), newest, stand_in)
        shipped = _quality(present.reddit.forecast(posts, False), newest, stand_in)
        ranks = new.spearman > shipped.spearman
        new = new if ranks else new._replace(spearman=shipped.spearman)
        report = (
            f"On the newest {len(posts):,} posts, the present model and the new one:\n"
            f"  error of the log score (lower)        {old.error:.3f}  {new.error:.3f}\n"
            f"  Spearman within a subreddit (higher)  {old.spearman:.3f}  {new.spearman:.3f}\n"
        )
        if new.error >= old.error:
            return report + "The new model is not better, so the present one stays."
        comparison = {"posts": len(posts), "before": old._asdict(), "after": new._asdict()}
        config = {
            "encoder": present.config["encoder"],
            "ranks": bool(ranks),
            "comparison": comparison,
        }
        _put_in_use(folder, config, models)
    return report + "The new model is better and now in use. Restart a running server to load it."


def _put_in_use(folder: Path, config: dict, models: ModelStore) -> None:
    write_json(folder / "config.json", {"format": MODEL_FORMAT, **config})
    (folder / "encoder").mkdir()
    for name in ("model.onnx", "tokenizer.json"):
        shutil.copy(models.encoder_folder(config["encoder"]).path / name, folder / "encoder")
    replaced = list(models.own_root.glob(f"{OWN_PREFIX}*"))
    # One rename makes it the newest, so a kill at any point leaves a whole model in use.
    folder.rename(models.own_root / f"{OWN_PREFIX}{time.time_ns()}")
    for path in replaced:
        shutil.rmtree(path)
