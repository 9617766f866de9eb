"""Cross-validates the recipe on `train` and `test` together, since the files are so small.

These figures decide nothing: the shipped model, its blend and its line come from `train` alone.
"""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import RandomForestClassifier

from baitlens.accounts.facts import DECLARATION, own_words
from baitlens.accounts.features import PROFILE_FIELDS
from baitlens.accounts.score import verdict
from baitlens.title_encoder import TitleEncoder
from model_export.accounts.examples import Example, example_of
from model_export.accounts.model import by_words, cross_validated, in_order
from model_export.accounts.sequence import with_posts
from model_export.evaluation.measures import Measure, auc, measure, share

Blend = dict[str, Any]
_SPEAKS_OF_A_BOT = re.compile(rf"{DECLARATION.pattern}|bot\b", re.IGNORECASE)
_STANDING = np.array([field not in {"follow_count", "statuses_count"} for field in PROFILE_FIELDS])


def verdicts(examples: Sequence[Example], opinions: NDArray, blend: Blend) -> NDArray:
    """Scores and flags, as two rows."""
    return np.transpose(
        [
            verdict(own, bool(each.features.bags), each.facts, blend) if each.is_judged else (0, 0)
            for each, own in zip(examples, opinions, strict=True)
        ]
    )


def _by_forest(train: list[Example], unseen: list[Example]) -> NDArray:
    profiled = [each for each in train if each.file == "weibo"]
    forest = RandomForestClassifier(200, random_state=0)
    forest.fit([each.features.profile for each in profiled], [each.is_bot for each in profiled])
    return forest.predict_proba([each.features.profile for each in unseen])[:, 1:] - 0.5


def _compared(examples: list[Example], blend: Blend) -> tuple[NDArray, dict[str, NDArray]]:
    """The whole model's verdicts, and the log-odds of its rivals."""
    rng, shuffled = random.Random(0), []
    for each in examples:
        order = rng.sample(range(len(each.features.bags)), len(each.features.bags))
        shuffled.append(replace(each, features=with_posts(each.features, order)))
    opinions = cross_validated(examples, in_order, by_words)
    return verdicts(examples, opinions, blend), {
        "sequence model alone": opinions[:, 0],
        "the same, shuffled": cross_validated(shuffled, in_order)[:, 0],
        "text alone": opinions[:, 1],
    }


def weibo(examples: list[Example], blend: Blend) -> Iterator[Measure]:
    labels = np.array([each.is_bot for each in examples])
    own = np.array([each.file == "weibo" for each in examples])
    (_, flags), rivals = _compared(examples, blend)
    rivals["profile-only forest"] = cross_validated(examples, _by_forest)[:, 0]
    right = {name: ((scores > 0) == labels)[own] for name, scores in rivals.items()}
    yield share("`weibo`, accuracy", (flags == labels)[own], baselines=right, at_least=0.95)

    humble = [
        replace(each, features=each.features._replace(profile=profile))
        for each in examples
        for profile in [np.where(_STANDING, np.float32("nan"), each.features.profile)]
    ]
    _, without = verdicts(humble, cross_validated(humble, in_order, by_words), blend)
    name = "The same without membership, rank, verification and follower fields"
    yield share(name, (without == labels)[own])
    yield share("Weibo people flagged", flags[~labels])


def _undeclared(example: Example, encoder: TitleEncoder) -> Example:
    def cleaned(text: str) -> str:
        lines = text.split("\n")
        return "\n".join(line for line in lines if not _SPEAKS_OF_A_BOT.search(own_words(line)))

    posts = [post | {"text": cleaned(post["text"])} for post in example.row["posts"]]
    if posts == example.row["posts"]:
        return example
    return example_of(example.file, example.row | {"posts": posts}, encoder)


def reddit(examples: list[Example], blend: Blend, encoder: TitleEncoder) -> Iterator[Measure]:
    labels, files = np.array([e.is_bot for e in examples]), np.array([e.file for e in examples])
    long = (files == "reddit-automated") & [len(each.row["posts"]) >= 8 for each in examples]

    def ranked(name: str, rows: NDArray, scores: NDArray, **details: Any) -> Measure:
        groups = [examples[index].row["group"] for index in np.flatnonzero(rows)]
        others = {rival: own[rows] for rival, own in details.pop("rivals", {}).items()}
        return measure(name, auc, labels[rows], scores[rows], others, groups, **details)

    (scores, flags), rivals = _compared(examples, blend)
    name = "`reddit-automated` with 8 or more posts, AUC"
    yield ranked(name, long, scores, rivals=rivals, at_least=0.97)
    yield share("– its bots flagged", flags[long & labels], at_least=0.8)
    quiet = [_undeclared(each, encoder) for each in examples]
    unsaid = verdicts(quiet, cross_validated(quiet, in_order, by_words), blend)
    yield ranked("The same without the lines that speak of a bot, AUC", long, unsaid[0])
    yield share("– its bots flagged then", unsaid[1][long & labels])
    rows = files == "reddit-text-only"
    yield ranked("`reddit-text-only`, AUC", rows, scores, rivals=rivals, at_least=0.93)
    people = ~labels & [each.is_judged for each in examples]
    yield share("Reddit people flagged", flags[people], at_most=0.01)
