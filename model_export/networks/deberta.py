"""DeBERTa-v3's forward pass, arranged for short inputs on a CPU.

The library's version projects all 512 relative positions for each row of a batch and gathers from
them. Projecting the distances in use once, and reading them by a shifted view, trains much faster.
"""

import math

import torch
from torch import Tensor, nn
from transformers import AutoModel


def distance_rows(length: int, buckets: int = 256, farthest: int = 511) -> Tensor:
    """The position table's row for each distance from `1 - length` to `length`."""
    distance = torch.arange(1 - length, length + 1)
    exact = buckets // 2
    far = torch.log(distance.abs().clamp(min=exact) / exact) / math.log(farthest / exact)
    bucket = (torch.ceil(far * (exact - 1)) + exact) * distance.sign()
    return torch.where(distance.abs() <= exact, distance, bucket.long()) + buckets


def _diagonals(scores: Tensor) -> Tensor:
    """From [..., i, m] with 2L columns, the square whose [i, j] is [i, L - 1 - i + j]."""
    length = scores.shape[-2]
    shifted = scores.flatten(-2)[..., length - 1 : -1]
    return shifted.unflatten(-1, (length, 2 * length - 1))[..., :length]


class Deberta(nn.Module):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.model = AutoModel.from_pretrained(name, dtype=torch.float32)
        self.model.embeddings.requires_grad_(False)
        self.model.encoder.rel_embeddings.requires_grad_(False)
        self.model.encoder.LayerNorm.requires_grad_(False)
        self.width: int = self.model.config.hidden_size
        self.heads: int = self.model.config.num_attention_heads

    def forward(self, tokens: Tensor, mask: Tensor) -> Tensor:
        embeddings, encoder = self.model.embeddings, self.model.encoder
        states = embeddings.LayerNorm(embeddings.word_embeddings(tokens))
        table = encoder.get_rel_embedding()
        rows = distance_rows(tokens.shape[1])
        positions = table[rows]
        padding = (~mask)[None, :, None, :] * -1e4
        for layer in encoder.layer:
            context = self._attend(layer.attention.self, states, positions, padding)
            states = layer.attention.output(context, states)
            states = layer.output(layer.intermediate(states), states)
        return states

    def _attend(self, own: nn.Module, states: Tensor, positions: Tensor, padding: Tensor) -> Tensor:
        batch, length, _ = states.shape
        scale = 1 / math.sqrt(3 * self.width / self.heads)

        def by_head(projected: Tensor) -> Tensor:
            return projected.reshape(-1, self.heads, self.width // self.heads).transpose(0, 1)

        def by_row(flat: Tensor) -> Tensor:
            return flat.unflatten(1, (batch, length))

        query = by_head(own.query_proj(states) * scale).contiguous()
        key = by_head(own.key_proj(states)).contiguous()
        value = by_head(own.value_proj(states))
        position_keys = by_head(own.key_proj(positions.flip(0).roll(-1, 0)))
        position_queries = by_head(own.query_proj(positions) * scale)
        scores = (
            by_row(query) @ by_row(key).mT
            + _diagonals(by_row(query @ position_keys.mT))
            + _diagonals(by_row(key @ position_queries.mT)).mT
            + padding.to(query.dtype)
        )
        return (scores.softmax(-1) @ by_row(value)).permute(1, 2, 0, 3).flatten(2)
