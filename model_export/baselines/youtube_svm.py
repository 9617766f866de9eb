"""The classic YouTube detector: mean Word2Vec vectors and counts, into an RBF SVM."""

import re
from collections.abc import Sequence

import emoji
import numpy as np
from gensim.models import Word2Vec
from gensim.parsing.porter import PorterStemmer
from numpy.typing import NDArray
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import SVC

from baitlens.signals.clickbait.counts import COUNTS
from model_export.data import Row

_STEMMER = PorterStemmer()


def title_tokens(title: str) -> list[str]:
    words = [_STEMMER.stem(word) for word in re.findall(r"\w+|[!?]", title.lower())]
    return words + [found["emoji"] for found in emoji.emoji_list(title)]


class YoutubeSvm:
    def __init__(self, rows: Sequence[Row]) -> None:
        titles = [title_tokens(row["title"]) for row in rows]
        self._vectors = Word2Vec(
            titles, vector_size=25, window=20, min_count=1, epochs=30, workers=1, seed=0
        ).wv
        self._model = make_pipeline(SimpleImputer(), MinMaxScaler(), SVC(C=3.7, gamma=4.1))
        self._model.fit(self._features(rows, COUNTS), [row["label"] for row in rows])

    def margins(self, rows: Sequence[Row], counts: Sequence[str]) -> NDArray:
        """Above zero is bait. Counts that are not named take their training mean."""
        return self._model.decision_function(self._features(rows, counts))

    def _features(self, rows: Sequence[Row], counts: Sequence[str]) -> NDArray:
        words = [
            self._vectors.get_mean_vector(title_tokens(row["title"]) or [""], pre_normalize=False)
            for row in rows
        ]
        numbers = [[row.get(name) if name in counts else None for name in COUNTS] for row in rows]
        return np.hstack([words, np.log1p(np.array(numbers, dtype=float))])
