"""The training loop that every encoder shares: batches of like length, and checkpoints."""

import logging
import random
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

log = logging.getLogger(__name__)
T = TypeVar("T")
_SECONDS_BETWEEN_CHECKPOINTS = 120
_WARM_UP_SHARE = 0.06


def array(tensor: Tensor) -> NDArray:
    return tensor.detach().numpy()


def log_loss(logit: Tensor, target: float | Tensor) -> Tensor:
    return functional.softplus(logit) - target * logit


def batches_by_length(
    examples: Sequence[T], length: Callable[[T], int], size: int, rng: random.Random
) -> list[list[T]]:
    """Shuffled batches that need little padding."""
    ordered = sorted(examples, key=lambda example: length(example) + 1.5 * rng.random())
    batches = [ordered[start : start + size] for start in range(0, len(ordered), size)]
    rng.shuffle(batches)
    return batches


def padded(rows: Sequence[Sequence[int]], pad: int) -> tuple[Tensor, Tensor]:
    """Token ids and their mask."""
    longest = max(map(len, rows))
    tokens = torch.tensor([[*row, *[pad] * (longest - len(row))] for row in rows])
    return tokens, torch.arange(longest) < torch.tensor([len(row) for row in rows])[:, None]


def mean_pooled(states: Tensor, mask: Tensor) -> Tensor:
    return (states.float() * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)


def half_precision() -> torch.autocast:
    """bfloat16 where the processor has it, since emulating it is slower than float32."""
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported())


def fit(
    model: nn.Module,
    batches: Sequence[T],
    loss_of: Callable[[T], Tensor],
    learning_rate: float,
    checkpoint: Path,
) -> None:
    """One pass over the batches, going on from the checkpoint if there is one.

    Parameters named `head...` start untrained and learn ten times as fast.
    """
    trained = {name: value for name, value in model.named_parameters() if value.requires_grad}
    groups = [
        {
            "params": [v for name, v in trained.items() if name.startswith("head") == is_head],
            "peak": learning_rate * (10 if is_head else 1),
        }
        for is_head in (False, True)
    ]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.99), eps=1e-6, fused=True)
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        model.load_state_dict(saved["model"], strict=False)
        optimizer.load_state_dict(saved["optimizer"])
        done = saved["done"]
    losses, saved_at = [], time.monotonic()
    for step, batch in enumerate(batches[done:], done + 1):
        progress = (step - 0.5) / len(batches)
        share = min(progress / _WARM_UP_SHARE, (1 - progress) / (1 - _WARM_UP_SHARE))
        for group in optimizer.param_groups:
            group["lr"] = group["peak"] * share
        with half_precision():
            loss = loss_of(batch)
        loss.backward()
        nn.utils.clip_grad_norm_(trained.values(), 1.0, foreach=True)
        optimizer.step()
        optimizer.zero_grad()
        losses.append(loss.item())
        if step == len(batches) or time.monotonic() - saved_at > _SECONDS_BETWEEN_CHECKPOINTS:
            unfinished = checkpoint.with_suffix(".part")
            state = {"model": trained, "optimizer": optimizer.state_dict(), "done": step}
            torch.save(state, unfinished)
            unfinished.replace(checkpoint)
            log.info("step %d of %d, loss %.4f", step, len(batches), sum(losses) / len(losses))
            losses, saved_at = [], time.monotonic()
    model.eval()


def predict(model: nn.Module, rows: Sequence[Sequence[int]], pad: int, size: int = 96) -> Tensor:
    """The model's outputs for rows of token ids, in their order."""
    order = sorted(range(len(rows)), key=lambda index: len(rows[index]))
    with torch.no_grad(), half_precision():
        outputs = [
            model(*padded([rows[index] for index in order[start : start + size]], pad)).float()
            for start in range(0, len(rows), size)
        ]
    return torch.cat(outputs)[torch.tensor(order).argsort()]
