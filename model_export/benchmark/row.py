"""One line of the benchmark's table."""

from typing import NamedTuple


class Row(NamedTuple):
    measure: str
    result: str
    target: str = ""


def ratio(
    measure: str,
    value: float,
    least: float | None = None,
    most: float | None = None,
    more: str = "",
) -> Row:
    missed = (least is not None and value < least) or (most is not None and value > most)
    target = f"≥ {least}" if least else f"≤ {most}" if most else ""
    result = f"**{value:.{2 if value < 10 else 0}f}**" + (f" ({more})" if more else "")
    return Row(measure, result, target + " (missed)" * missed)
