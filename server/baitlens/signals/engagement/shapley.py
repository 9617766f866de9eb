"""Exact Shapley values over a few groups of features."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray


def shapley_values(
    predict: Callable[[NDArray], NDArray], row: NDArray, background: NDArray, groups: Sequence[str]
) -> tuple[float, dict[str, float]]:
    """The typical prediction, and what each group adds to it. `groups` has each column's group.

    What the row does not know stays unknown throughout, and so gets no credit or blame.
    """
    known = ~np.isnan(row)
    players = sorted({group for group, is_known in zip(groups, known, strict=True) if is_known})
    bits = np.array([1 << players.index(group) if group in players else 0 for group in groups])
    coalitions = np.arange(2 ** len(players))
    from_row = (coalitions[:, None] & bits).astype(bool) | ~known
    mixed = np.where(from_row[:, None], row, background).astype(np.float32)
    worth = predict(mixed.reshape(-1, len(row))).reshape(len(coalitions), -1).mean(axis=1)

    def value(player: int) -> float:
        return sum(
            float(worth[others | player] - worth[others])
            / (len(players) * math.comb(len(players) - 1, others.bit_count()))
            for others in range(len(coalitions))
            if not others & player
        )

    return float(worth[0]), {group: value(1 << index) for index, group in enumerate(players)}
