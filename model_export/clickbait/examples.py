"""The titles that the clickbait encoder learns from, with every label on one scale."""

import random
from collections import defaultdict
from dataclasses import dataclass

from baitlens.text import clean_title
from model_export.data import Folders, Row, fold, is_validation, own_labels

# Model-labelled ratings 0 to 9 on the Webis-17 scale. Grades 0 and 1 (ratings 0 to 1 and 2 to 4)
# average 0.17 and 0.52 among Webis's raters; the rest follows the same curve.
RATING_SCORES = (0.11, 0.23, 0.38, 0.51, 0.61, 0.70, 0.77, 0.83, 0.88, 0.92)
GRADE_SCORES = (0.15, 0.50, 0.76, 0.91)
GRADED = ("clickbait/graded-youtube", "clickbait/graded-reddit", "clickbait/graded-news")
# Turkish is left out, so that one language with test rows measures transfer.
YES_OR_NO = ("clickbait/es-ta1c", "clickbait/id-clickid", "clickbait/vi-viclickbait")
BY_CHANNEL = "clickbait/youtube-by-channel"
_UNLABELLED = {
    "clickbait/savedyouaclick": 17_000,
    "clickbait/chakraborty16": 10_000,
    "mismatch/articles": 14_000,
    "engagement/reddit-first-hour": 3_000,
    "engagement/hackernews": 3_000,
    "engagement/reddit": 5_000,
}
_OUTLETS = ("BBC News", "CNN", "The Guardian", "Daily Mail Online", "The New York Times", "Reuters")


@dataclass
class Example:
    title: str
    source: str
    validation: bool
    score: float | None = None
    device: str | None = None
    label: int | None = None  # on the source's own terms
    pull: float | None = None


def example(row: Row, source: str, **labels: object) -> Example:
    return Example(clean_title(row["title"]), source, is_validation(row), **labels)  # type: ignore[arg-type]


def webis(folders: Folders) -> list[Example]:
    return [example(row, "webis", score=row["score"]) for row in folders.rows("clickbait/webis17")]


def rated(folders: Folders) -> list[Example]:
    """Model-labelled titles: the graded files, and this project's own ratings."""
    examples = [
        example(row, row["site"], score=GRADE_SCORES[row["grade"]], device=row.get("device"))
        for name in GRADED
        for row in folders.rows(name)
    ]
    ratings: dict[str, dict[str, tuple[int, str]]] = defaultdict(dict)
    for name, row_id, rating, device in own_labels("title-ratings"):
        ratings[name][row_id] = int(rating), device
    for name, by_id in ratings.items():
        site = next((site for site in ("youtube", "reddit") if site in name), "news")
        for row in folders.rows(name):
            if str(row["id"]) in by_id:
                level, device = by_id[str(row["id"])]
                examples.append(
                    example(row, site, score=RATING_SCORES[level], device=device or None)
                )
    return examples


def headline_tests(folders: Folders, validation: bool = False) -> list[tuple[str, str]]:
    """The winning and the losing headline of each A/B test."""
    return [
        (
            clean_title(row[f"headline_{row['winner']}"]),
            clean_title(row[f"headline_{3 - row['winner']}"]),
        )
        for row in folders.rows("engagement/upworthy-pairs")
        if is_validation(row) == validation
    ]


def written() -> list[Example]:
    """Titles that a model wrote and rated, in languages that the labelled data lacks."""
    return [
        Example(
            clean_title(title),
            f"written-{language}",
            fold(title, 10) == 0,
            score=RATING_SCORES[int(rating)],
            device=device or None,
        )
        for language, rating, device, title in own_labels("written-titles")
    ]


def labelled(folders: Folders, name: str) -> list[Example]:
    return [example(row, name, label=row["label"]) for row in folders.rows(name)]


def unlabelled(folders: Folders) -> list[Example]:
    """English titles for the teacher to score. Their files' own labels leak style, so go unused."""
    rng = random.Random(0)
    held_out = {e.title for e in webis(folders) + rated(folders) if e.validation}
    examples = []
    for name, count in _UNLABELLED.items():
        rows = [row for row in folders.rows(name) if row.get("lang", "en") == "en"]
        examples += [example(row, "unlabelled") for row in rng.sample(rows, min(count, len(rows)))]
    return [e for e in examples if e.title not in held_out]


def varied(title: str, rng: random.Random) -> str:
    """The title, now and then in another house style, so that style says nothing about bait."""
    chance = rng.random()
    if chance < 0.10:
        return " ".join(word[:1].upper() + word[1:] for word in title.split())
    if chance < 0.16:
        first, *rest = title.split()
        return " ".join([first, *(word.lower() if word.istitle() else word for word in rest)])
    if chance < 0.19:
        return title.removesuffix(".") if title.endswith(".") else f"{title}."
    if chance < 0.22:
        return f"{title} {rng.choice('-|')} {rng.choice(_OUTLETS)}"
    return title
