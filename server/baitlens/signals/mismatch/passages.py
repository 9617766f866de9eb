"""Picks the sentences that bear on a title, and lays them out for the entailment model."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from baitlens.signals.mismatch.similarity import Comparison

START, SEPARATOR = 1, 2
_MOST_TITLE_TOKENS = 56
_MOST_SENTENCE_TOKENS = 90
_MOST_PASSAGES = 14


class Reading(NamedTuple):
    """One input of the entailment model: passages in the body's order, then the title."""

    tokens: list[int]
    sentences: list[int]  # which sentence each passage is
    bounds: list[tuple[int, int]]  # where each passage lies in the tokens


def by_relevance(comparison: Comparison) -> list[int]:
    """Sentences, best first: those near the title, and those with its words not yet seen."""
    matches = np.clip(comparison.matches, 0, 1) ** 2
    # A word that the whole article repeats does not tell its sentences apart.
    weights = np.sqrt(comparison.weights) / (1 + matches.sum(axis=0)) ** 0.7
    weights /= weights.sum()
    nearness_to_top = 0.8 / (2 + np.arange(len(matches)) / 6)
    cost = np.array([len(sentence) for sentence in comparison.sentences]) / 3_500
    merit = matches @ weights + 0.5 * comparison.sentence_cosines + nearness_to_top - cost
    covered = np.zeros_like(weights)
    order: list[int] = []
    for _ in range(min(len(matches), _MOST_PASSAGES)):
        best = int((merit + np.maximum(matches - covered, 0) @ weights).argmax())
        order.append(best)
        covered = np.maximum(covered, matches[best])
        merit[best] = -np.inf
    return order


def reading(
    tokenizer: Tokenizer, title: str, sentences: Sequence[str], order: Iterable[int], budget: int
) -> Reading:
    """As many of the sentences as fit in `budget` tokens, taken in `order`, and at least one."""
    claim = tokenizer.encode(title).ids[:_MOST_TITLE_TOKENS]
    room = budget - len(claim) - 3
    chosen: dict[int, list[int]] = {}
    for index in order:
        passage = tokenizer.encode(sentences[index]).ids[:_MOST_SENTENCE_TOKENS] or [SEPARATOR]
        if index not in chosen and (len(passage) <= room or not chosen):
            chosen[index] = passage
            room -= len(passage)
    tokens, bounds = [START], []
    for index in sorted(chosen):
        bounds.append((len(tokens), len(tokens) + len(chosen[index])))
        tokens += chosen[index]
    return Reading([*tokens, SEPARATOR, *claim, SEPARATOR], sorted(chosen), bounds)


def opening_first(order: list[int]) -> list[int]:
    """The order for a teaser, whose answer lies near the top and shares few words with it."""
    return [*order[:2], *range(len(order))]
