"""The labelled accounts, as the bot model reads them."""

from dataclasses import dataclass

from baitlens.accounts.bots import why_unjudgeable
from baitlens.accounts.facts import Fact, patterns
from baitlens.accounts.features import Features, features_of
from baitlens.accounts.history import History
from baitlens.accounts.schema import Account
from baitlens.title_encoder import TitleEncoder
from model_export.data import Folders, Row

# `reddit-metrics` has no posts to read.
FILES = {
    "weibo": ("weibo", "weibo-text-only"),
    "reddit": ("reddit-automated", "reddit-text-only", "reddit-trolls"),
}
_PEOPLE_WHO_SUBMIT = 200


@dataclass(frozen=True)
class Example:
    file: str
    row: Row
    features: Features
    facts: list[Fact]
    is_judged: bool

    @property
    def is_bot(self) -> bool:
        return bool(self.row["label"])


def example_of(file: str, row: Row, encoder: TitleEncoder) -> Example:
    history = History.of(account := Account.model_validate(row))
    features, is_judged = (
        features_of(account, history, encoder),
        not why_unjudgeable(account, history),
    )
    return Example(file, row, features, patterns(history), is_judged)


def load(folders: Folders, platform: str, split: str, encoder: TitleEncoder) -> list[Example]:
    examples = []
    for file in FILES[platform]:
        rows = folders.rows(f"accounts/{file}", split)
        if file == "reddit-trolls":
            # Trolls are not bots. Its controls are the only people here who submit links too.
            rows = [row for row in rows if not row["label"]][
                : _PEOPLE_WHO_SUBMIT * (split == "train")
            ]
        examples += [example_of(file, row, encoder) for row in rows]
    return examples
