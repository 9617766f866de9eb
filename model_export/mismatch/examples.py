"""The headline and body pairs that the mismatch models learn from."""

import random
from dataclasses import dataclass

from baitlens.sentences import Span
from baitlens.signals.mismatch.unjudgeable import why_unjudgeable
from baitlens.text import clean_title
from model_export.data import Folders, Row, fold, own_labels

FAIR_KINDS = {"original", "fair", "teaser", "agree", "discuss", "post"}
CONTRADICTING_KINDS = {"contradiction", "number", "entity", "disagree"}


@dataclass(frozen=True)
class Example:
    title: str
    body: str
    kind: str
    group: str
    evidence: Span | None = None

    @property
    def validation(self) -> bool:
        return fold(self.group, 10) == 0


def _example(row: Row, kind: str, group: str, evidence: Span | None = None) -> Example:
    return Example(clean_title(row["title"]), row["body"], kind, group, evidence)


def articles(folders: Folders, english: bool = True) -> list[Example]:
    rows = [row for row in folders.rows("mismatch/articles") if (row["lang"] == "en") == english]
    return [_example(row, "original", row["id"]) for row in rows]


def rewritten(folders: Folders) -> list[Example]:
    rows = folders.rows("mismatch/rewritten-headlines")
    return [_example(row, row["kind"], row["group"]) for row in rows]


def written(folders: Folders, name: str = "written-headlines") -> list[Example]:
    """This project's model-written headlines, each with the sentence that decides it."""
    bodies = {row["id"]: row["body"] for row in folders.rows("mismatch/articles")}
    return [
        Example(clean_title(headline), bodies[article], kind, article, (int(start), int(end)))
        for article, kind, start, end, headline in own_labels(name)
    ]


def subtle(folders: Folders) -> list[Example]:
    """Misleading headlines made of the body's own words, and fair ones that look riskier."""
    return written(folders, "subtle-headlines")


def spoilers(folders: Folders) -> list[Example]:
    examples = []
    for row in folders.rows("mismatch/spoilers"):
        if (start := row["body"].find(row["spoiler"][0])) >= 0:
            answer = start, start + len(row["spoiler"][0])
            examples.append(_example(row, "teaser", row["group"], answer))
    return examples


def fnc1_rows(folders: Folders, split: str) -> list[Row]:
    bodies = {row["body_id"]: row["body"] for row in folders.rows("mismatch/fnc1-bodies", split)}
    pairs = folders.rows("mismatch/fnc1-pairs", split)
    return [row | {"body": bodies[row["body_id"]]} for row in pairs]


def fnc1(folders: Folders) -> list[Example]:
    rows = fnc1_rows(folders, "train")
    return [_example(row, row["stance"], f"fnc1-{row['body_id']}") for row in rows]


def exaggerations(folders: Folders) -> list[Example]:
    return [
        _example(row, "overstatement" if row["label"] else "agree", row["group"])
        for row in folders.rows("mismatch/exaggeration")
    ]


def posts(folders: Folders) -> list[Example]:
    """Reddit text posts whose title makes a claim, presumed fair."""
    rows = [row | {"body": row["selftext"] or ""} for row in folders.rows("engagement/reddit")]
    examples = [_example(row, "post", row["id"]) for row in rows if row["is_self"]]
    return [e for e in examples if not why_unjudgeable(e.title, e.body, True, False)]


def some(examples: list[Example], count: int) -> list[Example]:
    return random.Random(0).sample(examples, min(count, len(examples)))
