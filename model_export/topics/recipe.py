"""Trains the topic classifier on the sections that the articles came from."""

from baitlens.outlets.topics import topic_bag
from model_export.data import Folders, Row
from model_export.word_models import fit_words, save_words

# The other sections are AllSides' political topics, from abortion to the White House.
_SECTIONS = {
    "business": "business banking_and_finance economy_and_jobs",
    "health": "health public_health coronavirus ebola obesity_and_malnutrition opioid_crisis",
    "technology": "tech technology",
    "sport": "sport sports",
    "entertainment": "entertainment celebrity arts_and_entertainment",
}
_TOPIC_OF = {section: topic for topic, names in _SECTIONS.items() for section in names.split()}


def labelled(folders: Folders, split: str) -> list[Row]:
    return [
        row | {"topic": _TOPIC_OF.get(row["topic"], "politics")}
        for row in folders.rows("mismatch/articles", split)
        if row.get("topic") and row["lang"] == "en"
    ]


def train(folders: Folders) -> None:
    rows = labelled(folders, "train")
    topics = [row["topic"] for row in rows]
    weights = fit_words([topic_bag(row["title"], row["body"]) for row in rows], topics, 100)
    save_words(folders.models / "topics" / "words.npz", weights=weights)
    folders.write_config("topics", {"topics": sorted(set(topics))})
