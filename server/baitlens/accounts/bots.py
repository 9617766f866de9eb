"""Is this account a bot? Nothing of an account is cached or kept."""

from collections.abc import Sequence

import numpy as np

from baitlens.accounts.facts import patterns, what_was_read
from baitlens.accounts.features import features_of
from baitlens.accounts.history import History
from baitlens.accounts.schema import Account, BotResult
from baitlens.accounts.score import FEWEST_REDDIT_POSTS, is_declared, verdict, word_scores
from baitlens.model_store import ModelStore
from baitlens.signals.base import Model, Result, skipped

_FEWEST_PROFILE_FIELDS = 3


def why_unjudgeable(account: Account, history: History) -> str | None:
    if account.platform == "reddit":
        is_short = len(history.posts) < FEWEST_REDDIT_POSTS
        return (
            f"Cannot tell from under {FEWEST_REDDIT_POSTS} posts with text." if is_short else None
        )
    known = account.profile.model_dump(exclude_none=True) if account.profile else {}
    is_bare = not history.posts and len(known) < _FEWEST_PROFILE_FIELDS
    return "Cannot tell without posts or a profile." if is_bare else None


class Bots(Model[Account]):
    name = "accounts"
    result = BotResult
    is_costly = True

    def __init__(self, models: ModelStore) -> None:
        super().__init__(models)
        self._encoder = models.encoder(self.config["encoder"])
        self._words = self.folder.arrays("words")
        self._sequences = {platform: self.folder.session(platform) for platform in self._words}

    def judge(self, batch: Sequence[Account], explain: bool) -> list[Result]:
        return [self._judge(account) for account in batch]

    def _judge(self, account: Account) -> Result:
        history, platform = History.of(account), account.platform
        if why := why_unjudgeable(account, history):
            return skipped("too_few_posts", why)
        features, facts = features_of(account, history, self._encoder), patterns(history)
        in_order = np.asarray(self._sequences[platform].run(None, features.inputs())[0]).item()
        opinions = [in_order, *word_scores(features, self._words[platform])]
        score, flagged = verdict(opinions, bool(history.posts), facts, self.config[platform])
        if flagged and not facts:
            facts.append({"kind": "model", "text": "What was read resembles known bots."})
        return {
            "status": "ok",
            "score": score,
            "flagged": flagged,
            "declared": is_declared(facts),
            "reasons": [*facts, what_was_read(history)],
            "false_alarm_rate": self.config[platform]["false_alarm_rate"],
        }
