"""Cuts a pretrained Unigram vocabulary down, since it is most of a small model's size."""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from tokenizers import Tokenizer, models, pre_tokenizers
from transformers import AutoTokenizer

_SPECIAL_TOKENS = 4  # both vocabularies begin with padding, start, end and unknown
_FEWEST_USES = 3


def pruned(
    pretrained: str,
    texts: Callable[[], Sequence[str]],
    size: int,
    allowed: Callable[[str], bool],
    saved: Path,
) -> tuple[Tokenizer, list[int]]:
    """A tokenizer of `size` pieces, and each piece's row in the pretrained embeddings.

    It is saved, so that a resumed training goes on with the same one.
    """
    if not saved.exists():
        tokenizer, rows = _pruned(pretrained, texts(), size, allowed)
        saved.write_text(json.dumps([tokenizer.to_str(), rows]))
    text, rows = json.loads(saved.read_text())
    return Tokenizer.from_str(text), rows


def _pruned(
    pretrained: str, texts: Sequence[str], size: int, allowed: Callable[[str], bool]
) -> tuple[Tokenizer, list[int]]:
    """Pieces that the texts use come first, then single characters, then the likeliest."""
    source = json.loads(AutoTokenizer.from_pretrained(pretrained).backend_tokenizer.to_str())
    pieces = [(piece, score) for piece, score in source["model"]["vocab"]]

    def tokenizer_of(rows: Sequence[int]) -> Tokenizer:
        # The special pieces get names that hold a space, so that no text can spell them.
        kept = [(f"<special {row}>", 0.0) for row in range(_SPECIAL_TOKENS)]
        kept += [(pieces[row][0], round(pieces[row][1], 2)) for row in rows[_SPECIAL_TOKENS:]]
        tokenizer = Tokenizer(models.Unigram(kept, source["model"]["unk_id"], False))
        tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
        return tokenizer

    encodings = tokenizer_of(range(len(pieces))).encode_batch_fast(list(texts))
    uses = Counter(token for encoding in encodings for token in encoding.ids)

    def rank(row: int) -> tuple[int, bool, float]:
        piece, score = pieces[row]
        used = uses[row] if uses[row] >= _FEWEST_USES else 0
        return -used, len(piece) > 1, -score

    candidates = [
        row
        for row, (piece, score) in enumerate(pieces)
        if row >= _SPECIAL_TOKENS and score < 0 and allowed(piece)
    ]
    rows = [
        *range(_SPECIAL_TOKENS),
        *sorted(sorted(candidates, key=rank)[: size - _SPECIAL_TOKENS]),
    ]
    return tokenizer_of(rows), rows
