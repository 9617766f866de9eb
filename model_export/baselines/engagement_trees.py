"""Engagement's baseline: a TF-IDF score of the wording and a few facts, into boosted trees."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Ridge
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from baitlens.signals.engagement.facts import log_count
from baitlens.signals.engagement.post import Post
from model_export.engagement.samples import Sample
from model_export.engagement.targets import community_facts


def predict(train: Sequence[Sample], test: Sequence[Post], wording: bool = True) -> NDArray:
    """Log counts for the test posts."""
    posts = [*(sample.post for sample in train), *test]
    counts, known = np.array([log_count(sample.count) for sample in train]), len(train)
    communities = community_facts(train)
    facts = np.array(
        [
            [
                communities.get(post.community or "", {}).get("community.mean"),
                post.is_self,
                post.created_utc and post.created_utc % 86_400,
                post.subscribers,
                post.age_days,
                post.duration_s,
                *((len(post.title), len(post.text or "")) if wording else ()),
            ]
            for post in posts
        ],
        dtype=float,
    )
    facts = facts[:, np.isfinite(facts[:known]).any(axis=0)]
    trees = HistGradientBoostingRegressor(max_depth=5, learning_rate=0.06, random_state=0)
    if wording:
        beyond = counts - trees.fit(facts[:known], counts).predict(facts[:known])
        texts = [f"{post.title} {(post.text or '')[:500]}" for post in posts]
        words = TfidfVectorizer(min_df=2, sublinear_tf=True).fit(texts[:known]).transform(texts)
        folds = PredefinedSplit([sample.fold for sample in train])
        unseen = cross_val_predict(Ridge(3.0), words[:known], beyond, cv=folds)
        later = Ridge(3.0).fit(words[:known], beyond).predict(words[known:])
        facts = np.column_stack([facts, np.concatenate([unseen, later])])
    return trees.fit(facts[:known], counts).predict(facts[known:])
