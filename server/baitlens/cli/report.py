"""One item's results as lines for a person to read."""

from typing import Any


def describe(answer: dict[str, Any]) -> str:
    lines = []
    for name, result in answer.items():
        if name == "id":
            continue
        lines.append(f"{name.capitalize():<14}{_summary(result)}")
        for reason in result.get("reasons", [])[:3]:
            lines.append(f"{'':<16}{_reason(reason)}")
    return "\n".join(lines)


def _reason(reason: dict[str, Any]) -> str:
    if "effect" in reason:
        return f"{reason['text']} {'lowers' if reason['effect'] < 0 else 'raises'} it"
    return f"{reason['text']}: “{reason['quote']}”" if "quote" in reason else reason["text"]


def _summary(result: dict[str, Any]) -> str:
    if result["status"] == "skipped":
        return f"not judged. {result['message']}"
    if word := result.get("level") or result.get("verdict"):
        return f"{word} ({result['score']:.2f})"
    if "emotional" in result:
        return f"{'flagged' if result['flagged'] else 'not flagged'} ({result['score']:.2f})"
    percentile = min(max(result["score"], 0.01), 0.99)
    summary = f"likely to do better than {percentile:.0%} of comparable items"
    if "unit" in result:
        summary += f"; {result['p10']:,.0f} to {result['p90']:,.0f} {result['unit']}"
    return summary
