"""Trains the news headline's pull: the encoder's own head, plus words that won A/B tests."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack
from sklearn.linear_model import LinearRegression, LogisticRegression

from baitlens.signals.engagement.post import Post
from baitlens.signals.engagement.wording import wordings
from baitlens.text import clean_title
from baitlens.title_encoder import PULL, TitleEncoder
from model_export.clickbait.examples import headline_tests
from model_export.data import Folders, write_json
from model_export.engagement.linear import matrix_of


def _preference(differences: NDArray, strength: float) -> NDArray:
    """Weights under which the winner of a test most often scores higher."""
    both_ways = vstack([differences, -differences], format="csr")
    won = np.repeat([1, 0], differences.shape[0])
    return LogisticRegression(C=strength, fit_intercept=False).fit(both_ways, won).coef_[0]


def train(folders: Folders, encoder: TitleEncoder, folder: Path) -> None:
    def read(titles: list[str]) -> tuple[NDArray, NDArray, NDArray]:
        encoded = encoder.encode(titles)
        parts = wordings([Post("news", title) for title in titles], encoded, encoder, ())
        bags, meanings = (
            matrix_of([p[k] for p in parts]) for k in ("title.wording", "title.meaning")
        )
        return bags, meanings, np.array([each.heads[PULL] for each in encoded])

    bags, _, _ = read([title for pair in headline_tests(folders) for title in pair])
    word_weights = _preference(bags[::2] - bags[1::2], strength=1.5)

    # The encoder has seen the training pairs, so the two are weighed on the validation pairs.
    bags, _, heads = read([title for pair in headline_tests(folders, True) for title in pair])
    scores = np.column_stack([bags @ word_weights, heads])
    of_words, of_head = _preference(csr_array(scores[::2] - scores[1::2]), strength=1.0)

    headlines = [clean_title(row["title"]) for row in folders.rows("mismatch/articles")[::3]]
    bags, meanings, heads = read(
        headlines + [t for pair in headline_tests(folders)[::20] for t in pair]
    )
    # The head is linear in the embedding, so this recovers it exactly.
    head = LinearRegression().fit(meanings.astype(float), heads)
    weights = {
        "title.wording": np.append(of_words * word_weights, 0)[:, None].astype(np.float16),
        "title.meaning": of_head * np.append(head.coef_, head.intercept_)[:, None],
    }
    np.savez_compressed(folder / "news.npz", **weights)
    pulls = of_words * (bags @ word_weights) + of_head * heads
    quantiles = np.quantile(pulls[: len(headlines)], np.linspace(0, 1, 101))
    # Far ends keep even the most extreme headlines apart.
    quantiles[[0, -1]] = pulls.min() - pulls.std(), pulls.max() + pulls.std()
    write_json(folder / "news.json", {"quantiles": quantiles.round(4).tolist()})
