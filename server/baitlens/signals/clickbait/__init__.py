"""Is the title bait?"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from baitlens.model_store import ModelStore
from baitlens.odds import sigmoid
from baitlens.schema import Item, RedditItem, YoutubeItem
from baitlens.signals.base import Result, Signal, skipped
from baitlens.signals.clickbait.counts import Counts, shift
from baitlens.signals.clickbait.reasons import reasons
from baitlens.signals.clickbait.result import ClickbaitResult
from baitlens.signals.clickbait.scorer import Scorer
from baitlens.signals.readable import why_unreadable
from baitlens.text import clean_title
from baitlens.title_encoder import BAIT_CHANNEL, EncodedTitle, encoder_version


@dataclass(frozen=True)
class Title:
    text: str
    kind: str  # news or posts
    counts: Counts | None = None


class Clickbait(Signal[Title]):
    name = "clickbait"
    result = ClickbaitResult

    def __init__(self, models: ModelStore) -> None:
        super().__init__(models)
        self._encoder = models.encoder(encoder_version(self.folder))
        self._scorer = Scorer(self.folder)

    def read(self, item: Item) -> Title:
        if isinstance(item, YoutubeItem):
            counts = item.views, item.likes, item.dislikes, item.comments
            is_counted = any(count is not None for count in counts)
            return Title(item.title, "posts", counts if is_counted else None)
        return Title(item.title, "posts" if isinstance(item, RedditItem) else "news")

    def judge(self, batch: Sequence[Title], explain: bool) -> list[Result]:
        clean = [clean_title(title.text) for title in batch]
        return [
            skipped(reason)
            if (reason := why_unreadable(text, encoded))
            else self._result(title, text, encoded, explain)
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

    def _result(self, title: Title, clean: str, encoded: EncodedTitle, explain: bool) -> Result:
        log_odds = self._scorer.log_odds(clean, encoded, title.kind)
        if title.counts:
            style = float(encoded.heads[BAIT_CHANNEL])
            log_odds += shift(style, title.counts, self.config["weights"])
        score = round(sigmoid(log_odds), 4)
        level = next((name for name in ("high", "medium") if score >= self.config[name]), "low")
        result = {"status": "ok", "score": score, "level": level, "flagged": level == "high"}
        if explain:
            scores_of = partial(self._scores, kind=title.kind)
            result["reasons"] = [] if level == "low" else reasons(title.text, encoded, scores_of)
        return result

    def _scores(self, titles: list[str], kind: str) -> list[float]:
        clean = [clean_title(title) for title in titles]
        pairs = zip(clean, self._encoder.run(clean), strict=True)
        return [sigmoid(self._scorer.log_odds(*pair, kind)) for pair in pairs]
