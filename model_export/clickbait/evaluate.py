"""The clickbait model's figures."""

import random
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from baitlens.signals.clickbait.counts import COUNTS
from model_export.baselines import tfidf
from model_export.baselines.youtube_svm import YoutubeSvm
from model_export.clickbait.examples import BY_CHANNEL, GRADED, YES_OR_NO
from model_export.data import Folders, Row
from model_export.evaluation.client import Client, field
from model_export.evaluation.measures import Measure, auc, f1, measure, mse, share

_LANGUAGES = {
    "Spanish": ("clickbait/es-ta1c", 0.92),
    "Indonesian": ("clickbait/id-clickid", 0.88),
    "Vietnamese": ("clickbait/vi-viclickbait", 0.89),
    "Turkish, which it never saw": ("clickbait/tr-clickbaittr", 0.84),
}
_TFIDF_FILES = {
    "clickbait/youtube-human": (BY_CHANNEL, *GRADED),
    "clickbait/graded-youtube": GRADED,
    "clickbait/tr-clickbaittr": ("clickbait/webis17", *GRADED, *YES_OR_NO),
}


class _Evaluation:
    def __init__(self, folders: Folders, full: bool) -> None:
        self.folders, self.client = folders, Client(folders.models, "clickbait")
        self.full, self.svm = full, YoutubeSvm(folders.rows(BY_CHANNEL)) if full else None
        self.words = cache(
            lambda names: tfidf.title_scorer([row for name in names for row in folders.rows(name)])
        )

    def by_words(self, rows: list[Row]) -> dict[str, NDArray]:
        """The TF-IDF baseline, trained on the files most like the rows' own."""
        if not self.full:
            return {}
        model = self.words(_TFIDF_FILES.get(rows[0]["file"], (rows[0]["file"],)))
        return {"TF-IDF": model.predict([row["title"] for row in rows])}

    def test(self, name: str) -> list[Row]:
        return [row | {"file": name} for row in self.folders.rows(name, "test")]

    def ask(self, rows: Sequence[Row], what: str, counts: Sequence[str] = (), **fixed: Any) -> list:
        site = {"site": "youtube"} if counts or fixed else {}
        items = [{k: row.get(k) for k in ("title", "site", *counts)} | site | fixed for row in rows]
        return field(self.client.ask(items), what)

    def ranking(
        self, name: str, rows: list[Row], target: float | None, counts: Sequence[str] | None = None
    ) -> Measure:
        baselines = self.by_words(rows)
        if self.svm and counts is not None:
            baselines["Word2Vec and SVM"] = self.svm.margins(rows, counts)
        labels, scores = [row["label"] for row in rows], self.ask(rows, "score", counts or ())
        groups = [row["group"] for row in rows]
        return measure(name, auc, labels, scores, baselines, groups, at_least=target)

    def measures(self) -> Iterator[Measure]:
        webis = self.test("clickbait/webis17")
        truth, baselines = [row["score"] for row in webis], self.by_words(webis)
        yield measure(
            "Webis-17, MSE", mse, truth, self.ask(webis, "score"), baselines, at_most=0.025
        )
        by_channel = self.test(BY_CHANNEL)
        yield self.ranking(
            "YouTube by channel, AUC from title and views", by_channel, 0.97, ["views"]
        )
        yield self.ranking(
            "YouTube by channel, AUC with all four counts", by_channel, 0.985, COUNTS
        )
        human = [row | {"site": "youtube"} for row in self.test("clickbait/youtube-human")]
        yield self.ranking("YouTube labelled by people, AUC", human, 0.82, [])
        yield self.ranking("YouTube labelled by people, AUC with views", human, None, ["views"])
        videos = self.test("clickbait/graded-youtube")
        yield self.ranking("Model-graded YouTube, AUC", videos, 0.93)
        views = {r["id"]: r["views"] for r in by_channel + self.test("engagement/youtube")}
        counted = [row | {"views": views[row["id"]]} for row in videos]
        yield self.ranking("Model-graded YouTube, AUC with views", counted, None, ["views"])
        bait = self.ask([row for row in videos if row["grade"] >= 2], "flagged")
        yield share("Model-graded YouTube bait flagged", bait, at_least=0.65)
        posts = [row for row in self.test("clickbait/graded-reddit") if row["grade"] == 0]
        yield share("Plain Reddit titles flagged", self.ask(posts, "flagged"), at_most=0.01)
        small = self.ask([row for row in videos if row["grade"] == 0], "flagged", views=40)
        yield share("Plain YouTube titles flagged, at 40 views", small, at_most=0.02)
        sober = self.ask([row for row in webis if row["score"] < 0.25], "flagged")
        yield share("Webis titles under 0.25 flagged", sober, at_most=0.02)
        for language, (name, target) in _LANGUAGES.items():
            yield self.ranking(f"{language}, AUC", self.test(name), target)
        yield self.faithful_reasons(videos)

    def faithful_reasons(self, rows: list[Row]) -> Measure:
        rng, removals = random.Random(0), []
        bait = [row for row in rows if row["grade"] >= 2]
        answers = self.client.ask(
            [{"title": row["title"], "site": "youtube"} for row in bait], explain=True
        )
        for row, answer in zip(bait, answers, strict=True):
            if quote := (answer.get("reasons") or [{}])[0].get("quote"):
                before, _, after = row["title"].partition(quote)
                others = (before + after).split()
                gone = rng.sample(range(len(others)), min(len(quote.split()), len(others)))
                kept = [word for index, word in enumerate(others) if index not in gone]
                kept.insert(sum(i not in gone for i in range(len(before.split()))), quote)
                removals += [{"title": " ".join(others) or "."}, {"title": " ".join(kept)}]
        scores = np.array(self.ask(removals, "score", site="youtube"))
        name = "Removing the quoted words lowers the score more than removing others"
        return share(name, scores[::2] < scores[1::2], at_least=0.8)

    def classic_detector(self, svm: YoutubeSvm) -> dict[str, float]:
        """The baseline's F1 where channels are shared with training, and where they are not."""
        rows, unseen = self.folders.rows(BY_CHANNEL), self.test(BY_CHANNEL)
        random.Random(0).shuffle(rows)
        held_out = rows[: len(rows) // 5]
        shared = YoutubeSvm(rows[len(held_out) :]).margins(held_out, COUNTS)
        margins = {
            "random split": (held_out, shared),
            "unseen channels": (unseen, svm.margins(unseen, ["views"])),
        }
        return {
            name: round(f1(np.array([row["label"] for row in own]), margin > 0), 3)
            for name, (own, margin) in margins.items()
        }

    def calibration(self) -> list[list[float]]:
        """Webis titles in ten equal bins: the mean score given, and the mean of people's."""
        rows = self.test("clickbait/webis17")
        pairs = np.array(
            sorted(zip(self.ask(rows, "score"), (r["score"] for r in rows), strict=True))
        )
        return [part.mean(axis=0).round(3).tolist() for part in np.array_split(pairs, 10)]


def evaluate(folders: Folders, full: bool) -> dict[str, Any]:
    run = _Evaluation(folders, full)
    report: dict[str, Any] = {"model": run.client.signal.version, "measures": list(run.measures())}
    if run.svm:
        report |= {"calibration": run.calibration(), "svm_f1": run.classic_detector(run.svm)}
    return report


def plot_calibration(bins: list[list[float]], image: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(4.2, 4), layout="constrained")
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], color="#999", linestyle="--", label="Perfect")
    axes.plot(*zip(*bins, strict=True), marker="o", color="#1a62b8", label="Baitlens, by tenths")
    axes.set(xlabel="Clickbait score", ylabel="Mean rating by people", xlim=(0, 1), ylim=(0, 1))
    axes.legend(frameon=False)
    figure.savefig(image, dpi=110, metadata={"Software": None})
