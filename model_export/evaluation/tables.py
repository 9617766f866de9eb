"""Prints measures as a table, and keeps the copy in the docs current."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from model_export.evaluation.measures import Measure


def markdown(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (header, ["---"] * len(header), *rows))


def _measure_cells(figure: Measure) -> list[str]:
    def shown(value: float) -> str:
        if figure["is_share"]:
            return f"{value:.1%}"
        return f"{value:.{1 if value > 1 else 4 if 0 < value < 0.1 else 3}f}"

    low, high = figure["at_least"], figure["at_most"]
    bounds = [f"{sign} {shown(b)}" for sign, b in (("≥", low), ("≤", high)) if b is not None]
    return [
        figure["name"],
        f"**{shown(figure['value'])}**",
        " to ".join(map(shown, figure["interval"])),
        ", ".join(bounds) + ("" if figure["met"] else " (missed)"),
        "; ".join(f"{name} {shown(value)}" for name, value in figure["baselines"].items()),
        f"{figure['rows']:,}",
    ]


def _table(measures: list[Measure]) -> str:
    header = "Measure", "Baitlens", "95% interval", "Target", "Baselines", "Rows"
    return markdown(header, map(_measure_cells, measures))


def _impact_table(impacts: list[dict]) -> str:
    header = "Features", "R² that they add", "Spearman that they add", "In use"
    rows = [
        (
            each["name"],
            f"{each['r2']:.3f}",
            f"{each['spearman']:.3f}",
            "yes" if each["kept"] else "no",
        )
        for each in impacts
    ]
    return markdown(header, rows)


def blocks(signal: str, report: dict) -> dict[str, str]:
    """A report as the named blocks of Markdown that the docs hold."""
    found = {signal: _table(report["measures"])}
    if "svm_f1" in report:
        found["classic detector"] = (
            "The Word2Vec and SVM detector has an F1 of {random split:.2f} on a random split with "
            "all four counts, and {unseen channels:.2f} on unseen channels from title and views."
        ).format_map(report["svm_f1"])
    if "cross_validated" in report:
        found[f"{signal} cross-validated"] = _table(report["cross_validated"])
    if "impacts" in report:
        found["feature impact"] = _impact_table(report["impacts"])
    return found


def replace_block(document: Path, name: str, content: str) -> None:
    """Rewrites what lies between `<!-- name -->` and `<!-- end -->`."""
    block = re.compile(rf"(?<=<!-- {name} -->\n).*?(?=<!-- end -->)", re.DOTALL)
    text = block.sub(lambda _: f"{content}\n", document.read_text(encoding="utf-8"), count=1)
    document.write_text(text, encoding="utf-8")
