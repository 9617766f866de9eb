"""The shape that every signal shares."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, Generic, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from baitlens.model_store import ModelStore
from baitlens.schema import Item

Result = dict[str, Any]
Inputs = TypeVar("Inputs")

_WHY_SKIPPED = {
    "no_body": "Only the title was given.",
    "too_short": "There is too little text to judge.",
    "unsupported_language": "This language cannot be judged yet.",
    "paywall": "Only a paywall notice and the opening could be read.",
    "live_blog": "A live blog changes too fast for its headline to be judged.",
    "no_claim": "The title makes no claim to check.",
    "unclear": "The text shares too little with the title to tell whether it backs it.",
    "too_few_posts": "There is too little history to tell.",
    "fetch_disabled": "This server does not fetch articles.",
    "fetch_blocked": "Only public http and https addresses are fetched.",
    "fetch_failed": "The page could not be fetched.",
    "fetch_timeout": "The page took too long to answer.",
    "fetch_too_large": "The page is too large to read.",
    "not_an_article": "No article was found at this address.",
}
Share = Annotated[float, Field(ge=0, le=1)]


class Documented(BaseModel):
    """A part of an answer. These feed the OpenAPI document and a table's columns."""

    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class Judged(Documented):
    status: Literal["ok"]
    score: Share


class Skipped(Documented):
    """The signal cannot judge this item."""

    status: Literal["skipped"]
    reason: str = Field(json_schema_extra={"enum": [*_WHY_SKIPPED]})
    message: str


def skipped(reason: str, message: str | None = None) -> Result:
    return {"status": "skipped", "reason": reason, "message": message or _WHY_SKIPPED[reason]}


class Model(ABC, Generic[Inputs]):
    """A trained model, ready to judge."""

    name: ClassVar[str]  # of its folder
    result: ClassVar[type[Judged]]
    is_costly: ClassVar[bool] = False  # whether one input takes as long as many titles

    def __init__(self, models: ModelStore) -> None:
        self.folder = models.folder(self.name)
        self.config = self.folder.config
        self.version = self.folder.version

    @abstractmethod
    def judge(self, batch: Sequence[Inputs], explain: bool) -> list[Result]: ...


class Signal(Model[Inputs]):
    """Judges items. `judge` sees only what `read` returns, and that is also the cache's key.

    Its results are cached, so they point into the text by offsets, and never quote it.
    """

    # Whether a fetched article stands in for an item's missing body.
    reads_articles: ClassVar[bool] = False
    has_reasons: ClassVar[bool] = True

    @abstractmethod
    def read(self, item: Item) -> Inputs | None:
        """The parts of the item that matter here, as a dataclass, or None if it lacks a body."""

    def quoted(self, result: Result, inputs: Inputs) -> Result:
        """The result with its offsets turned into the text that they point at."""
        return result
