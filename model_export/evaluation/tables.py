"""Prints measures as a table, and keeps the copy in the docs current."""

import re
from pathlib import Path

from model_export.evaluation.measures import Measure, is_met


def _line(figure: Measure) -> str:
    def shown(value: float) -> str:
        if figure["is_share"]:
            return f"{value:.1%}"
        return f"{value:.1f}" if value > 1 else f"{value:.4f}" if 0 < value < 0.1 else f"{value:.3f}"

    low, high = figure["at_least"], figure["at_most"]
    bounds = [f"{sign} {shown(b)}" for sign, b in (("≥", low), ("≤", high)) if b is not None]
    target = ", ".join(bounds) + ("" if is_met(figure) else " **missed**")
    baselines = "; ".join(f"{name} {shown(value)}" for name, value in figure["baselines"].items())
    interval = " to ".join(map(shown, figure["interval"]))
    cells = figure["name"], f"**{shown(figure['value'])}**", interval, target, baselines
    return f"| {' | '.join(cells)} | {figure['rows']:,} |"


def _table(measures: list[Measure]) -> str:
    header = "| Measure | Baitlens | 95% interval | Target | Baselines | Rows |\n|---|---|---|---|---|--:|"
    return "\n".join([header, *map(_line, measures)])


def _impact_table(impacts: list[dict]) -> str:
    header = "| Features | R² lost without them | Spearman lost without them | In use |\n|---|--:|--:|---|"
    lines = (
        f"| {each['name']} | {each['r2']:.3f} | {each['spearman']:.3f} | {'yes' if each['kept'] else 'no'} |"
        for each in impacts
    )
    return "\n".join([header, *lines])


def blocks(signal: str, report: dict) -> dict[str, str]:
    """A report as the named blocks of Markdown that the docs hold."""
    found = {signal: _table(report["measures"])}
    if "svm_f1" in report:
        found["classic detector"] = (
            "The Word2Vec and SVM detector has an F1 of {random split:.2f} on a random split with "
            "all four counts, and {unseen channels:.2f} on unseen channels from title and views."
        ).format_map(report["svm_f1"])
    if "impacts" in report:
        found["feature impact"] = _impact_table(report["impacts"])
    return found


def replace_block(document: Path, name: str, content: str) -> None:
    """Rewrites what lies between `<!-- name -->` and `<!-- end -->`."""
    block = re.compile(rf"(?<=<!-- {name} -->\n).*?(?=<!-- end -->)", re.DOTALL)
    text = block.sub(lambda _: f"{content}\n", document.read_text(encoding="utf-8"))
    document.write_text(text, encoding="utf-8")
