"""Trains the bot model on top of the finished title encoder."""

import numpy as np
from sklearn.linear_model import LogisticRegression

from baitlens.runtime import ModelFolder, open_session
from baitlens.title_encoder import TitleEncoder, encoder_version
from model_export.accounts import cross_validation, model, sequence
from model_export.accounts.cross_validation import Blend
from model_export.accounts.examples import FILES, Example, load
from model_export.data import Folders, write_json
from model_export.evaluation.measures import Measure
from model_export.word_models import save_words

_NETWORKS = 3
_PEOPLE_FLAGGED = 0.005


def _blend(examples: list[Example], platform: str) -> Blend:
    opinions = model.cross_validated(examples, model.in_order, model.by_words)
    rows = np.array([each.is_judged and bool(each.features.bags) for each in examples])
    labels = np.array([each.is_bot for each in examples])
    fitted = LogisticRegression(C=0.1).fit(opinions[rows], labels[rows])
    offset = float(fitted.intercept_[0])
    if platform == "reddit":
        has_fact = np.array([bool(each.facts) for each in examples])
        of_people = np.where(has_fact, fitted.decision_function(opinions), -99)[rows & ~labels]
        offset -= max(float(np.quantile(of_people, 1 - _PEOPLE_FLAGGED)), 0)
    weights = fitted.coef_[0].tolist()
    return {"weights": weights, "offset": offset, "needs_fact": platform == "reddit"}


def _graph(examples: list[Example]) -> bytes:
    networks = [sequence.fit(examples, seed) for seed in range(_NETWORKS)]
    session = open_session(graph := sequence.exported(networks))
    sample = [each.features for each in examples[::20]]
    trained = np.mean([network.log_odds(sample) for network in networks], axis=0)
    exported = [session.run(None, each.inputs())[0].item() for each in sample]
    if not np.allclose(trained, exported, atol=1e-3):
        raise RuntimeError("The exported sequence model disagrees with the trained one.")
    return graph


def train(folders: Folders) -> None:
    encoder = TitleEncoder(source := ModelFolder(folders.models / "clickbait", threads=2))
    (folder := folders.models / "accounts").mkdir(parents=True, exist_ok=True)
    words, blends = {}, {}
    figures: list[Measure] = []
    for platform in FILES:
        examples = load(folders, platform, "train", encoder)
        (folder / f"{platform}.onnx").write_bytes(_graph(examples))
        words[platform] = model.word_weights(examples)
        blend = blends[platform] = _blend(examples, platform)
        examples += load(folders, platform, "test", encoder)
        if platform == "weibo":
            figures += cross_validation.weibo(examples, blend)
        else:
            figures += cross_validation.reddit(examples, blend, encoder)
        blend["false_alarm_rate"] = figures[-1]["value"]  # each ends on the people flagged
    save_words(folder / "words.npz", **words)
    write_json(folder / "cross-validation.json", figures)
    folders.write_config("accounts", {"encoder": encoder_version(source), **blends})
