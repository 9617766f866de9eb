"""The columns that a table gains."""

from collections.abc import Sequence
from typing import Any

from baitlens.signals import SIGNALS

# What only `explain` fills, and what says nothing in a table.
_LEFT_OUT = {"status", "reasons", "baseline", "hearsay"}


def _fields(signal: str) -> list[str]:
    return [field for field in SIGNALS[signal].result.model_fields if field not in _LEFT_OUT]


def result_columns(signals: Sequence[str], taken: Sequence[str]) -> list[str]:
    names = [f"{s}_{field}" for s in signals for field in (*_fields(s), "skipped", "model")]
    return numbered([*names, "error"], taken)


def numbered(names: Sequence[str], taken: Sequence[str]) -> list[str]:
    """Where a name is taken, as in a file checked before, the new column gets a number."""
    used, columns = {name.strip().lower() for name in taken}, []
    for name in names:
        others = (f"{name}_{number}" for number in range(2, len(used) + 3))
        columns.append(next(each for each in (name, *others) if each not in used))
    return columns


def result_cells(signals: Sequence[str], result: dict[str, Any], models: dict[str, str]) -> list:
    cells = []
    for signal in signals:
        own = result.get(signal, {})
        values = [own.get(field) for field in _fields(signal)]
        # Of the evidence, the deciding passage.
        cells += [next(iter(value), None) if isinstance(value, list) else value for value in values]
        cells += [own.get("reason"), models[signal] if own else None]
    return [*cells, result.get("error", {}).get("message")]
