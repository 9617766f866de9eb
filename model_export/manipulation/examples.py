"""The texts that the manipulation model learns from."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

from baitlens.sentences import Span, sentence_spans
from model_export.data import Folders, Row, fold, own_labels

RATINGS = "passage-ratings"
# What each grade of this project's ratings means as a chance.
_CHANCES = (0.02, 0.3, 0.8, 0.97)
_WIRES = ("bbc.co.uk", "bbc.com", "reuters.com", "apnews.com")
_MOST_FALLACIES = 700  # all are positives, and in a textbook's style


@dataclass(frozen=True)
class Example:
    text: str
    language: str
    source: str
    group: str
    emotional: float | None = None
    argument: float | None = None
    either: float | None = None  # where a source does not say which
    marked: tuple[Span, ...] | None = None  # what its labellers marked, where they did

    @property
    def validation(self) -> bool:
        return fold(self.group, 10) == 0


def is_wire_report(row: Row) -> bool:
    return row["lang"] == "en" and row["outlet"].endswith(_WIRES)


def from_row(row: Row, source: str) -> Example:
    spans = row.get("spans")
    return Example(
        row["text"],
        row.get("lang") or "en",
        source,
        str(row.get("group") or row["id"]),
        row.get("emotional"),
        row.get("argument"),
        row.get("hyperpartisan"),
        None if spans is None else tuple((span["start"], span["end"]) for span in spans),
    )


def _basil_sentences(row: Row) -> Iterator[Example]:
    """Its articles are mainstream, so only the few sentences with a marked word are charged."""
    marks = [s for s in row["spans"] if s["technique"] == "lexical_bias" and not s["in_quote"]]
    for index, (start, end) in enumerate(sentence_spans(row["text"], "en")):
        charged = any(start <= mark["start"] < end for mark in marks)
        if charged or index % 8 == 0:
            chance = _CHANCES[2] if charged else 2 * _CHANCES[0]
            yield Example(row["text"][start:end], "en", "basil", row["group"], chance)


def _rated(folders: Folders) -> Iterator[Example]:
    articles = {row["id"]: row for row in folders.rows("mismatch/articles")}
    for article, start, end, *grades in own_labels(RATINGS):
        row = articles[article]
        text = row["title"] if start == "-1" else row["body"][int(start) : int(end)]
        emotional, argument = (_CHANCES[int(grade)] for grade in grades)
        yield Example(text, "en", RATINGS, article, emotional, argument)


def sources(folders: Folders) -> list[str]:
    """Every file in the folder, so a user's own labels need only be put there."""
    files = sorted((folders.data / "manipulation").glob("*.jsonl.gz"))
    found = [RATINGS, *(file.name.removesuffix(".jsonl.gz") for file in files)]
    if unknown := folders.without - set(found):
        raise ValueError(f"No source is named {', '.join(unknown)}. There are {', '.join(found)}.")
    return [source for source in found if source not in folders.without]


def of_source(folders: Folders, source: str) -> list[Example]:
    if source == RATINGS:
        return list(_rated(folders))
    rows = folders.rows(f"manipulation/{source}")
    if source == "basil":
        return [example for row in rows for example in _basil_sentences(row)]
    if source == "fallacies":
        rows = random.Random(0).sample(rows, _MOST_FALLACIES)
    return [from_row(row, source) for row in rows]


def everything(folders: Folders) -> list[Example]:
    return [example for source in sources(folders) for example in of_source(folders, source)]
