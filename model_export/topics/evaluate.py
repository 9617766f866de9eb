"""The topic classifier's figures."""

from typing import Any

from baitlens.outlets.choices import TOPICS
from baitlens.outlets.topics import Topics
from baitlens.runtime import ModelFolder
from model_export.data import Folders
from model_export.evaluation.measures import share
from model_export.topics.recipe import labelled


def evaluate(folders: Folders, full: bool) -> dict[str, Any]:
    folder, rows = ModelFolder(folders.models / "topics"), labelled(folders, "test")
    topics = Topics(folder)
    pairs = [(row["topic"], topics.of(row["title"], row["body"])) for row in rows]
    commonest = {"always politics": [own == "politics" for own, _ in pairs]}
    right = [own == told for own, told in pairs]
    measures = [share("Topic right", right, baselines=commonest, at_least=0.9)]
    for topic in TOPICS:
        measures.append(
            share(f"– of {topic}", [told == own for own, told in pairs if own == topic])
        )
    return {"model": folder.version, "measures": measures}
