"""One item's results as lines for a person to read."""

from typing import Any


def describe(answer: dict[str, Any]) -> str:
    lines = []
    for name, result in answer.items():
        if name == "id":
            continue
        lines.append(f"{name.capitalize():<12}{_summary(result)}")
        for reason in result.get("reasons", [])[:3]:
            quote = f": “{reason['quote']}”" if "quote" in reason else ""
            lines.append(f"{'':<14}{reason['text']}{quote}")
    return "\n".join(lines)


def _summary(result: dict[str, Any]) -> str:
    if result["status"] == "skipped":
        return f"not judged. {result['message']}"
    if word := result.get("level") or result.get("verdict"):
        return f"{word} ({result['score']:.2f})"
    summary = f"likely to do better than {result['score']:.0%} of comparable items"
    if "unit" in result:
        summary += f"; {result['p10']:,.0f} to {result['p90']:,.0f} {result['unit']}"
    return summary
