"""Is the title bait?"""

from collections.abc import Sequence
from dataclasses import dataclass

from baitlens.model_store import ModelStore
from baitlens.odds import sigmoid
from baitlens.schema import Item, NewsItem, YoutubeItem
from baitlens.signals.base import Result, Signal, skipped
from baitlens.signals.clickbait.counts import Counts, refined
from baitlens.signals.clickbait.reasons import reasons
from baitlens.signals.readable import why_unreadable
from baitlens.text import clean_title
from baitlens.title_encoder import BAIT, BAIT_CHANNEL, NEWS_BAIT, EncodedTitle, encoder_version


@dataclass(frozen=True)
class Title:
    text: str
    head: int
    counts: Counts | None = None


class Clickbait(Signal[Title]):
    name = "clickbait"

    def __init__(self, models: ModelStore) -> None:
        super().__init__(models)
        self._encoder = models.encoder(encoder_version(self.folder))

    def read(self, item: Item) -> Title:
        if isinstance(item, YoutubeItem):
            counts = item.views, item.likes, item.dislikes, item.comments
            if any(count is not None for count in counts):
                return Title(item.title, BAIT, counts)
        return Title(item.title, NEWS_BAIT if isinstance(item, NewsItem) else BAIT)

    def judge(self, batch: Sequence[Title], explain: bool) -> list[Result]:
        clean = [clean_title(title.text) for title in batch]
        return [
            skipped(reason)
            if (reason := why_unreadable(text, encoded))
            else self._result(title, encoded, explain)
            for title, text, encoded in zip(batch, clean, self._encoder.encode(clean), strict=True)
        ]

    def quoted(self, result: Result, inputs: Title) -> Result:
        if not result.get("reasons"):
            return result
        return result | {
            "reasons": [
                each | {"quote": inputs.text[slice(*each["quote"])]} if "quote" in each else each
                for each in result["reasons"]
            ]
        }

    def _result(self, title: Title, encoded: EncodedTitle, explain: bool) -> Result:
        score = sigmoid(float(encoded.heads[title.head]))
        if title.counts:
            score = refined(score, float(encoded.heads[BAIT_CHANNEL]), title.counts, self.config)
        score = round(score, 4)
        level = next((name for name in ("high", "medium") if score >= self.config[name]), "low")
        result = {"status": "ok", "score": score, "level": level, "flagged": level == "high"}
        if explain:
            result["reasons"] = (
                [] if level == "low" else reasons(title.text, title.head, encoded, self._encoder)
            )
        return result
