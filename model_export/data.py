"""Reads the labelled data, and carves validation rows out of `train`."""

import gzip
import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from baitlens.runtime import MODEL_FORMAT

Row = dict[str, Any]
LABELS = Path(__file__).parent / "labels"


@dataclass(frozen=True)
class Folders:
    """Where a recipe reads data, keeps checkpoints, and writes finished models."""

    data: Path
    work: Path
    models: Path
    without: frozenset[str] = frozenset()  # sources that the manipulation recipe leaves out

    def rows(self, name: str, split: str = "train") -> list[Row]:
        """The rows of one split of a file, such as `clickbait/webis17`."""
        return [
            row for row in read_rows(self.data / f"{name}.jsonl.gz") if row.get("split") == split
        ]

    def write_config(self, model: str, config: dict[str, Any]) -> None:
        write_json(self.models / model / "config.json", {"format": MODEL_FORMAT, **config})


def read_rows(path: Path) -> Iterator[Row]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def own_labels(name: str) -> list[list[str]]:
    """The fields of each line of one of this project's model-made label files."""
    lines = (LABELS / f"{name}.tsv").read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines[1:]]


def fold(group: str, folds: int) -> int:
    """A group's fold: the same in every file, so a channel or article is never on both sides."""
    return zlib.crc32(group.encode()) % folds


def is_validation(row: Row) -> bool:
    return fold(str(row.get("group") or row.get("test_id") or row["id"]), 10) == 0


def write_json(path: Path, content: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(content, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
