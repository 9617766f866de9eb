"""One venue's forecast: linear scores of the wording and plain facts, fed to boosted trees."""

import json
import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from baitlens.runtime import ModelFolder
from baitlens.signals.base import Result
from baitlens.signals.engagement.facts import GROUP_TEXTS, facts
from baitlens.signals.engagement.post import Post
from baitlens.signals.engagement.shapley import shapley_values
from baitlens.signals.engagement.wording import wordings
from baitlens.title_encoder import TitleEncoder
from baitlens.word_bags import linear_scores

# The trees' output columns. Counts are on a log scale; only Reddit has a ratio.
TYPICAL, LOW, HIGH, RANK, RATIO = range(5)


def group_of(feature: str) -> str:
    return feature.partition(".")[0]


def reason(group: str, effect: float) -> Result:
    return {"text": GROUP_TEXTS[group], "group": group, "effect": round(effect, 4)}


class Forecaster:
    def __init__(self, folder: ModelFolder, venue: str, encoder: TitleEncoder) -> None:
        self.folder = folder
        self.config = json.loads((folder.path / f"{venue}.json").read_bytes())
        self._weights = folder.arrays(venue)
        self._background = self._weights.pop("background")
        self._session, self._encoder = folder.session(venue), encoder
        self._columns = {name: index for index, name in enumerate(self.config["features"])}

    def knows(self, post: Post) -> bool:
        return post.community in self.config["communities"]

    def features(self, posts: Sequence[Post]) -> NDArray:
        titles = self._encoder.encode([post.title for post in posts])
        communities, rows = self.config["communities"], []
        parts = wordings(posts, titles, self._encoder, communities)
        for post, title, wording in zip(posts, titles, parts, strict=True):
            found = facts(post, title, communities)
            for name in wording.keys() & self._weights.keys():
                scores = linear_scores(wording[name], self._weights[name]).tolist()
                found |= {f"{name}_{target}": score for target, score in enumerate(scores)}
            rows.append([found.get(name, math.nan) for name in self._columns])
        return np.array(rows, dtype=np.float32)

    def outputs(self, features: NDArray) -> NDArray:
        return self._session.run(None, {"features": features})[0]

    def forecast(self, posts: Sequence[Post], explain: bool) -> list[Result]:
        features, results = self.features(posts), []
        outputs = self.outputs(features)
        percentiles = np.interp(outputs[:, RANK], [0, 1], [0.01, 0.99]).tolist()
        for post, row, output, score in zip(
            posts, features, outputs.tolist(), percentiles, strict=True
        ):
            result: Result = {"status": "ok", "score": round(score, 4)}
            # Without the subreddit's own scale, any count would be a guess.
            counted = post.venue != "reddit" or self.knows(post)
            if counted:
                result |= self._counts(post, output)
            if explain:
                result |= self._explained(row, counted)
            results.append(result)
        return results

    def _counts(self, post: Post, output: list[float]) -> Result:
        margin = self.config["margins"]["with_subscribers" if post.subscribers else "without"]
        typical = max(output[TYPICAL], 0)
        low, high = min(output[LOW] - margin, typical), max(output[HIGH] + margin, typical)
        counts = {
            "unit": self.config["unit"],
            "p10": min(round(math.expm1(max(low, 0))), math.floor(math.expm1(typical))),
            "p50": round(math.expm1(typical), 2),
            "p90": max(round(math.expm1(high)), math.ceil(math.expm1(typical))),
        }
        if post.community and "community.ratio" in self.config["communities"][post.community]:
            counts["upvote_ratio"] = round(min(max(output[RATIO], 0), 1), 3)
        return counts

    def _explained(self, row: NDArray, counted: bool) -> Result:
        def predict(features: NDArray) -> NDArray:
            outputs = self.outputs(features)
            if counted:
                return np.maximum(outputs[:, TYPICAL], 0)
            return np.interp(outputs[:, RANK], [0, 1], [0.01, 0.99])

        groups = [group_of(name) for name in self._columns]
        baseline, effects = shapley_values(predict, row, self._background, groups)
        strongest = sorted(effects.items(), key=lambda pair: -abs(pair[1]))
        return {"baseline": round(baseline, 4), "reasons": [reason(*pair) for pair in strongest]}
