"""Fits the bot model's parts, and gets their opinions of accounts that they have not seen."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from baitlens.accounts.score import account_bag, word_scores
from model_export.accounts import sequence
from model_export.accounts.examples import Example
from model_export.data import fold
from model_export.word_models import fit_words

_FOLDS = 5
_POSTS_LEARNT = 15
Opinions = Callable[[list[Example], list[Example]], NDArray]


def word_weights(examples: Sequence[Example]) -> NDArray:
    read = [each for each in examples if each.features.bags]
    of_accounts = fit_words([account_bag(e.features) for e in read], [e.is_bot for e in read], 100)
    posts = [
        (bag, each.is_bot, 1 / min(len(each.features.bags), _POSTS_LEARNT))
        for each in read
        for bag in each.features.bags[:_POSTS_LEARNT]
    ]
    bags, labels, weights = zip(*posts, strict=True)
    return np.hstack([of_accounts, fit_words(bags, labels, 20, weights)])


def in_order(train: list[Example], unseen: list[Example]) -> NDArray:
    return sequence.fit(train, seed=0).log_odds([each.features for each in unseen])[:, None]


def by_words(train: list[Example], unseen: list[Example]) -> NDArray:
    weights = word_weights(train)
    return np.array([word_scores(each.features, weights) for each in unseen])


def cross_validated(examples: Sequence[Example], *parts: Opinions) -> NDArray:
    """A row an example, from parts that were fitted without its group."""
    folds = [fold(each.row["group"], _FOLDS) for each in examples]
    rows: dict[int, NDArray] = {}
    for held in range(_FOLDS):
        train = [each for each, own in zip(examples, folds, strict=True) if own != held]
        unseen = [index for index, own in enumerate(folds) if own == held]
        opinions = np.hstack([part(train, [examples[index] for index in unseen]) for part in parts])
        rows.update(zip(unseen, opinions, strict=True))
    return np.array([rows[index] for index in range(len(examples))])
