"""Fits what lies on top of the two encoders: relatedness, the final score and the thresholds."""

import logging
import random

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

from baitlens.runtime import ModelFolder, open_session
from baitlens.signals.mismatch.entailment import Entailment, Judgement
from baitlens.signals.mismatch.passages import by_relevance
from baitlens.signals.mismatch.score import score_features, teasing
from baitlens.signals.mismatch.similarity import Siamese
from baitlens.title_encoder import TitleEncoder, encoder_version
from model_export.data import Folders
from model_export.mismatch import examples, siamese
from model_export.mismatch.examples import FAIR_KINDS, Example, some
from model_export.networks.graph import FLOAT, Graph

log = logging.getLogger(__name__)
TOKENS = 240
# Shares of honest pairs that each rule may flag.
_ARTICLES_UNRELATED = 0.007
_FOREIGN_UNRELATED = 0.01
_ARTICLES_FLAGGED = 0.023
_POSTS_FLAGGED = 0.01


def _swapped(pool: list[Example]) -> list[Example]:
    donors = random.Random(0).sample(pool, len(pool))
    pairs = zip(pool, donors, strict=True)
    return [
        Example(own.title, other.body, "unrelated", own.group)
        for own, other in pairs
        if own != other
    ]


def _similarities(encoder: Siamese, pool: list[Example]) -> NDArray[np.float32]:
    comparisons = (encoder.compare(example.title, example.body, None) for example in pool)
    return np.array([each.features() for each in comparisons if each], dtype=np.float32)


def fit_relatedness(folders: Folders) -> dict[str, float]:
    """Writes the model that catches a headline on the wrong body, and returns its thresholds."""
    encoder = siamese.load(folders)
    unseen = [example for example in examples.articles(folders) if not siamese.is_seen(example)]
    fnc1 = some(examples.fnc1(folders), 7_000)
    honest = _similarities(encoder, unseen)
    related = np.vstack(
        [honest, _similarities(encoder, [e for e in fnc1 if e.kind != "unrelated"])]
    )
    unrelated = _similarities(
        encoder, _swapped(unseen)[:3_500] + [e for e in fnc1 if e.kind == "unrelated"]
    )
    scaler = StandardScaler().fit(features := np.vstack([related, unrelated]))
    labels = np.arange(len(features)) >= len(related)
    network = MLPClassifier((16,), alpha=0.01, random_state=0).fit(
        scaler.transform(features), labels
    )

    graph = Graph()
    source = graph.input("features", FLOAT, ["pairs", features.shape[1]])
    source = graph.node("Div", graph.node("Sub", source, scaler.mean_), scaler.scale_)
    hidden = graph.node("Relu", graph.dense(source, network.coefs_[0].T, network.intercepts_[0]))
    model = graph.serialized(
        unrelated=graph.dense(hidden, network.coefs_[1].T, network.intercepts_[1])
    )
    (folders.models / "mismatch" / "relatedness.onnx").write_bytes(model)

    def limit(honest_features: NDArray, share: float) -> float:
        log_odds = open_session(model).run(None, {"features": honest_features})[0]
        return max(float(np.quantile(log_odds, 1 - share)), 0.0)

    foreign = _similarities(encoder, examples.articles(folders, english=False))
    english = limit(honest, _ARTICLES_UNRELATED)
    return {
        "english": english,
        "known_language": max(limit(foreign, _FOREIGN_UNRELATED), 1.0),
        "other_language": max(limit(foreign, _FOREIGN_UNRELATED), english),
        "doubtful": 0.0,
    }


def fit_score(folders: Folders) -> dict[str, object]:
    folder, encoder = ModelFolder(folders.models / "mismatch"), siamese.load(folders)
    entailment = Entailment(folder)

    def judged(pool: list[Example], count: int) -> tuple[list[Example], list[Judgement], NDArray]:
        kept, judgements, features = [], [], []
        for example in some([example for example in pool if example.validation], count):
            if comparison := encoder.compare(example.title, example.body, "en"):
                kept.append(example)
                judgements.append(entailment.judge(comparison, by_relevance(comparison), TOKENS))
                features.append(score_features(entailment, comparison, judgements[-1]))
        return kept, judgements, np.array(features)

    made, _, made_features = judged(examples.rewritten(folders), 600)
    articles, real, real_features = judged(examples.articles(folders), 1_500)
    _, _, post_features = judged(examples.posts(folders), 250)
    related = [
        example for example in examples.fnc1(folders) if example.kind in {"agree", "discuss"}
    ]
    reports, report_judgements, _ = judged(related, 250)

    misleading = [example.kind not in FAIR_KINDS for example in made]
    regression = LogisticRegression().fit(
        np.vstack([made_features, real_features]), misleading + [False] * len(real)
    )
    weights = regression.coef_[0]
    article_line = float(np.quantile(real_features @ weights, 1 - _ARTICLES_FLAGGED))
    post_line = max(article_line, float(np.quantile(post_features @ weights, 1 - _POSTS_FLAGGED)))
    made_scores = made_features @ weights
    caught = np.mean(made_scores[misleading] >= article_line)
    log.info("validation AUC %.3f, caught %.2f", roc_auc_score(misleading, made_scores), caught)

    hearsay = np.array([judgement.hearsay for judgement in report_judgements])
    discussed = np.array([example.kind == "discuss" for example in reports])
    clickbait = ModelFolder(folders.models / "clickbait")
    titles = TitleEncoder(clickbait).run([example.title for example in articles])
    return {
        "encoder": encoder_version(clickbait),
        "tokens": TOKENS,
        "weights": weights.tolist(),
        # Misleading headlines are rare, so the odds are even only where few honest ones reach.
        "offsets": {"article": -article_line, "post": -post_line},
        "flag_from": 0.5,
        # Up to a third of real headlines ask or hold something back.
        "teaser_from": float(np.quantile(list(map(teasing, real, titles)), 0.68)),
        "hearsay_from": float(
            max(hearsay, key=lambda line: np.mean((hearsay >= line) == discussed))
        ),
    }
