"""Picks the passage that a teaser holds back."""

from baitlens.sentences import Span

_SURE = 0.9
_LONGEST = 500
_MOST_SENTENCES = 4
_COST_OF_A_SENTENCE = 0.02


def answer_span(chances: dict[int, float], spans: list[Span]) -> Span:
    """The short run of sentences that most likely holds the answer."""
    likeliest = max(chances, key=chances.__getitem__)
    if chances[likeliest] >= _SURE:
        return spans[likeliest]
    # The model is surer of itself than real teasers bear out.
    softened = {index: chance**0.5 for index, chance in chances.items()}
    total = sum(softened.values())

    def worth(run: range) -> float:
        return sum(softened.get(index, 0) for index in run) / total - _COST_OF_A_SENTENCE * len(run)

    runs = [
        range(first, last + 1)
        for first in chances
        for last in range(first, min(first + _MOST_SENTENCES, len(spans)))
        if last == first or spans[last][1] - spans[first][0] <= _LONGEST
    ]
    best = max(runs, key=worth)
    return spans[best[0]][0], spans[best[-1]][1]
