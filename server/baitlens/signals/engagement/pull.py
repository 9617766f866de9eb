"""A news headline's pull, as learnt from A/B tests."""

import json
from collections.abc import Sequence

import numpy as np

from baitlens.runtime import ModelFolder
from baitlens.signals.base import Result
from baitlens.signals.engagement.forecaster import reason
from baitlens.signals.engagement.post import Post
from baitlens.signals.engagement.wording import wordings
from baitlens.title_encoder import TitleEncoder
from baitlens.word_bags import linear_scores


class Pull:
    def __init__(self, folder: ModelFolder, encoder: TitleEncoder) -> None:
        self._quantiles = json.loads((folder.path / "news.json").read_bytes())["quantiles"]
        self._weights, self._encoder = folder.arrays("news"), encoder

    def forecast(self, posts: Sequence[Post], explain: bool) -> list[Result]:
        titles = self._encoder.encode([post.title for post in posts])
        pulls = [
            sum(linear_scores(wording[name], each).item() for name, each in self._weights.items())
            for wording in wordings(posts, titles, self._encoder, ())
        ]
        scores = np.interp(pulls, self._quantiles, np.linspace(0, 1, len(self._quantiles)))
        results: list[Result] = [{"status": "ok", "score": round(s, 5)} for s in scores.tolist()]
        if explain:
            for result in results:
                result |= {"baseline": 0.5, "reasons": [reason("title", result["score"] - 0.5)]}
        return results
