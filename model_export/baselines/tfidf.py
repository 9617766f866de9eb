"""Word and character TF-IDF with a linear model: the baseline for clickbait and for A/B tests."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.pipeline import FeatureUnion, Pipeline, make_pipeline, make_union

from model_export.data import Row


def vectorizer() -> FeatureUnion:
    return make_union(
        TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True),
        TfidfVectorizer(
            analyzer="char_wb", ngram_range=(2, 4), min_df=3, sublinear_tf=True, lowercase=False
        ),
    )


def title_scorer(rows: Sequence[Row]) -> Pipeline:
    """Learns each row's graded score, or else its label."""
    targets = [row.get("score", row["label"]) for row in rows]
    return make_pipeline(vectorizer(), Ridge(2.0)).fit([row["title"] for row in rows], targets)


def picks_winner(train: list[tuple[str, str]], test: list[tuple[str, str]]) -> NDArray:
    """For each test pair, with its winner first, whether the winner is picked."""
    words = vectorizer().fit([title for pair in train for title in pair])

    def differences(pairs: list[tuple[str, str]]) -> NDArray:
        winners, losers = zip(*pairs, strict=True)
        return words.transform(winners) - words.transform(losers)

    # Every other pair is turned round, so that both outcomes occur.
    turned = [(pair[1], pair[0]) if index % 2 else pair for index, pair in enumerate(train)]
    first_won = np.resize([True, False], len(train))
    model = LogisticRegression(fit_intercept=False).fit(differences(turned), first_won)
    return model.decision_function(differences(test)) > 0
