"""The engagement model's figures."""

import shutil
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from baitlens.signals.base import Result
from baitlens.signals.engagement import Engagement
from baitlens.signals.engagement.facts import log_count
from baitlens.signals.engagement.post import community_name
from model_export.baselines import engagement_trees, tfidf
from model_export.clickbait.examples import headline_tests
from model_export.data import Folders, Row, fold
from model_export.engagement import impact, samples, venue
from model_export.engagement.metrics import spearman_within, with_communities
from model_export.engagement.targets import community_facts
from model_export.evaluation.client import Client, field
from model_export.evaluation.measures import Measure, mae, measure, r2, share

_PLOTTED_POSTS = 400
_TREES = "TF-IDF and trees"


class _Evaluation:
    def __init__(self, folders: Folders, full: bool) -> None:
        self.folders, self.full = folders, full
        self.client = Client(folders.models, "engagement")
        self.encoder = cast(Engagement, self.client.signal).encoder
        self.plots: dict[str, list[list[float]]] = {}

    def counts(
        self, name: str, rows: list[Row], results: list[Result], truth: NDArray, **details: Any
    ) -> Iterator[Measure]:
        """Accuracy and coverage. Where no count is given, the mean of those given stands in."""
        given = np.array(["p50" in result for result in results])
        low, typical, high = (np.log1p(field(results, end)) for end in ("p10", "p50", "p90"))
        typical[~given] = typical[given].mean()
        groups = [row["group"] for row in rows] if "group" in rows[0] else None
        yield measure(f"{name}, R² of the log count", r2, truth, typical, groups=groups, **details)
        within = ((low <= truth) & (truth <= high))[given]
        yield share(f"{name}, real count within the range", within, at_least=0.75, at_most=0.9)
        step = max(len(rows) // _PLOTTED_POSTS, 1)
        self.plots[name] = np.column_stack([typical, truth])[::step].round(2).tolist()

    def reddit(self) -> Iterator[Measure]:
        rows, earlier = (self.folders.rows("engagement/reddit", part) for part in ("test", "train"))
        items = [samples.reddit_item(row) for row in rows]
        results = self.client.ask(items)
        truth = np.array([log_count(row["score"]) for row in rows])
        names: list[Any] = [community_name(row["subreddit"]) for row in rows]
        train = samples.reddit(earlier)
        communities = community_facts(train)
        baselines: dict[str, Any] = {}
        if self.full:
            means = [
                communities.get(name, {}).get("community.mean", truth.mean()) for name in names
            ]
            baselines["subreddit mean"] = means
            baselines[_TREES] = engagement_trees.predict(train, list(map(samples.post_from, items)))
        yield from self.counts("Reddit", rows, results, truth, baselines=baselines, at_least=0.53)
        baselines.pop("subreddit mean", None)
        ranked = with_communities(truth, names)
        name = "Reddit, Spearman within a subreddit"
        yield measure(name, spearman_within, ranked, field(results, "score"), baselines, None, 0.36)
        authored = {row["id"]: item for row, item in samples.with_authors(earlier + rows)}
        scores = field(self.client.ask([authored[row["id"]] for row in rows]), "score")
        yield measure("The same with the author's earlier scores", spearman_within, ranked, scores)

        rated = [
            i
            for i, row in enumerate(rows)
            if row.get("upvote_ratio") is not None and "upvote_ratio" in results[i]
        ]
        yield measure(
            "Reddit, mean error of the upvote ratio",
            mae,
            [rows[index]["upvote_ratio"] for index in rated],
            [results[index]["upvote_ratio"] for index in rated],
            {"subreddit median": [communities[names[index]]["community.ratio"] for index in rated]},
            at_most=0.108,
        )
        if self.full:
            yield self.unseen_subreddits(train, earlier + rows)

    def unseen_subreddits(self, train: Sequence[samples.Sample], rows: list[Row]) -> Measure:
        """The shipped model has seen every subreddit, so its recipe runs again without a third."""
        rows = [
            row
            for row in rows
            if row["split"] == "test" and fold(community_name(row["subreddit"]), 3) == 0
        ]
        seen = [sample for sample in train if fold(sample.post.community or "", 3) != 0]
        items = [samples.reddit_item(row) for row in rows]
        with tempfile.TemporaryDirectory() as models:
            for name in ("clickbait", "engagement"):
                shutil.copytree(self.folders.models / name, Path(models, name))
            venue.train(seen, self.encoder, Path(models, "engagement"), trials=1)
            scores = field(Client(Path(models), "engagement").ask(items), "score")
        truth = with_communities(
            np.array([row["score"] for row in rows]), [r["subreddit"] for r in rows]
        )
        baseline = {_TREES: engagement_trees.predict(seen, list(map(samples.post_from, items)))}
        name = "Reddit, Spearman within subreddits left out of a retraining"
        return measure(name, spearman_within, truth, scores, baseline, at_least=0.25)

    def youtube(self) -> Iterator[Measure]:
        rows = self.folders.rows("engagement/youtube", "test")
        truth = np.array([log_count(row["views"]) for row in rows])
        train = samples.youtube(self.folders.rows("engagement/youtube"))
        views: dict[str, Row] = {
            "YouTube": {},
            "YouTube without subscribers": {"subscribers": None},
        }
        for name, hidden in views.items():
            items = [samples.youtube_item(row) | hidden for row in rows]
            baselines = {}
            if self.full:
                posts = list(map(samples.post_from, items))
                known = [replace(each, post=replace(each.post, **hidden)) for each in train]
                baselines["no title"] = engagement_trees.predict(known, posts, wording=False)
                baselines[_TREES] = engagement_trees.predict(known, posts)
            target = None if hidden else 0.69
            results = self.client.ask(items)
            yield from self.counts(name, rows, results, truth, baselines=baselines, at_least=target)

    def news(self) -> Iterator[Measure]:
        rows = self.folders.rows("engagement/hackernews", "test")
        items = [samples.hackernews_item(row) for row in rows]
        truth, baselines = np.array([log_count(row["score"]) for row in rows]), {}
        if self.full:
            train = samples.hackernews(self.folders.rows("engagement/hackernews"))
            baselines[_TREES] = engagement_trees.predict(train, list(map(samples.post_from, items)))
        yield from self.counts(
            "Hacker News", rows, self.client.ask(items), truth, baselines=baselines
        )

        pairs = [
            (row[f"headline_{row['winner']}"], row[f"headline_{3 - row['winner']}"])
            for row in self.folders.rows("engagement/upworthy-pairs", "test")
        ]
        scores = np.array(
            field(self.client.ask([{"title": t} for pair in pairs for t in pair]), "score")
        )
        words = (
            {"TF-IDF": tfidf.picks_winner(headline_tests(self.folders), pairs)} if self.full else {}
        )
        yield share(
            "A/B tests, winner picked", scores[::2] > scores[1::2], baselines=words, at_least=0.8
        )


def evaluate(folders: Folders, full: bool) -> dict[str, Any]:
    run = _Evaluation(folders, full)
    # Training rows are encoded more than once here.
    run.encoder.remember(100_000)
    measures = [*run.reddit(), *run.youtube(), *run.news()]
    report = {"model": run.client.signal.version, "measures": measures, "plots": run.plots}
    if full:
        train = samples.reddit(folders.rows("engagement/reddit"))
        report["impacts"] = impact.impacts(train, venue.table_of(train, run.encoder))
    return report
