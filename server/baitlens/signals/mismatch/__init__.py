"""Does the body back the headline?"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from baitlens.language import language_of
from baitlens.model_store import ModelStore
from baitlens.odds import sigmoid
from baitlens.schema import Item, RedditItem, YoutubeItem
from baitlens.signals.base import Result, Signal, skipped
from baitlens.signals.mismatch.answer import answer_span
from baitlens.signals.mismatch.entailment import MOST_TOKENS, Entailment, Judgement
from baitlens.signals.mismatch.passages import by_relevance, opening_first
from baitlens.signals.mismatch.result import MismatchResult
from baitlens.signals.mismatch.score import MOST_QUOTED, score_features, teasing
from baitlens.signals.mismatch.similarity import Comparison, Siamese
from baitlens.signals.mismatch.unjudgeable import why_unjudgeable
from baitlens.text import clean_title
from baitlens.title_tokens import LANGUAGES


@dataclass(frozen=True)
class Pair:
    title: str
    body: str
    is_post: bool  # a post's text goes on from its title, and need not restate it
    is_live: bool


class Mismatch(Signal[Pair]):
    name = "mismatch"
    result = MismatchResult
    is_costly = reads_articles = True
    has_reasons = False

    def __init__(self, models: ModelStore) -> None:
        super().__init__(models)
        folder = self.folder
        self._siamese = Siamese(folder)
        self._titles = models.encoder(self.config["encoder"])
        self._relatedness = folder.session("relatedness")
        self._entailment = Entailment(folder)

    def read(self, item: Item) -> Pair | None:
        if not item.body or item.body.isspace():
            return None
        is_post = isinstance(item, RedditItem | YoutubeItem)
        return Pair(clean_title(item.title), item.body, is_post, item.page_kind == "live_blog")

    def judge(self, batch: Sequence[Pair], explain: bool) -> list[Result]:
        return [self._judge(pair) for pair in batch]

    def quoted(self, result: Result, inputs: Pair) -> Result:
        if "evidence" not in result:
            return result
        quoted = result | {"evidence": [inputs.body[slice(*span)] for span in result["evidence"]]}
        if "answer" in result:
            quoted["answer"] = inputs.body[slice(*result["answer"])]
        return quoted

    def _judge(self, pair: Pair) -> Result:
        if reason := why_unjudgeable(pair.title, pair.body, pair.is_post, pair.is_live):
            return skipped(reason)
        language = language_of(pair.body)
        if _is_foreign(pair.title, language):
            return skipped("unsupported_language", "The title and the text differ in language.")
        comparison = self._siamese.compare(pair.title, pair.body, language)
        if comparison is None:
            return skipped("too_short")
        features = np.array([comparison.features()], dtype=np.float32)
        unrelated = float(self._relatedness.run(None, {"features": features})[0].item())
        limits = self.config["unrelated"]
        if language == "en":
            sure = not pair.is_post and unrelated >= limits["english"]
            return _unrelated(unrelated) if sure else self._entailed(pair, comparison, unrelated)
        limit = limits["known_language" if language in LANGUAGES else "other_language"]
        if not pair.is_post and unrelated >= limit:
            return _unrelated(unrelated)
        return skipped("unsupported_language", "Only English articles can be judged in full.")

    def _entailed(self, pair: Pair, comparison: Comparison, unrelated: float) -> Result:
        config, order = self.config, by_relevance(comparison)
        judgement = self._entailment.judge(comparison, order, config["tokens"])
        log_odds = np.dot(
            config["weights"], score_features(self._entailment, comparison, judgement)
        )
        offset = config["offsets"]["post" if pair.is_post else "article"]
        score = round(sigmoid(float(log_odds) + offset), 4)
        flagged = score >= config["flag_from"]
        # The entailment model met only related pairs, so its "supported" means nothing here.
        if unrelated >= config["unrelated"]["doubtful"]:
            return _unrelated(unrelated) | {"score": score} if flagged else skipped("unclear")
        misleading_by = "contradicted" if judgement.contradicted > 0 else "unsupported"
        verdict = misleading_by if flagged else "supported"
        result = {
            "status": "ok",
            "score": score,
            "flagged": flagged,
            "verdict": verdict,
            "hearsay": judgement.hearsay >= config["hearsay_from"],
            "evidence": [comparison.spans[index] for index in judgement.deciding][:MOST_QUOTED],
        }
        if not pair.is_post and self._is_teaser(pair.title, judgement):
            second = self._entailment.judge(comparison, opening_first(order), MOST_TOKENS)
            result["answer"] = answer_span(second.deciding, comparison.spans)
        return result

    def _is_teaser(self, title: str, judgement: Judgement) -> bool:
        return teasing(judgement, self._titles.encode([title])[0]) >= self.config["teaser_from"]


def _is_foreign(title: str, language: str | None) -> bool:
    # Only English against another counts, since close kin are mistaken for each other.
    own = language_of(title) if title.count(" ") >= 4 or not title.isascii() else None
    return own is not None and own != language and "en" in {own, language}


def _unrelated(log_odds: float) -> Result:
    score = round(0.5 + sigmoid(log_odds) / 2, 4)
    return {"status": "ok", "score": score, "flagged": True, "verdict": "unrelated", "evidence": []}
