"""The OpenAPI document as a page to read."""

import json
from typing import Any

from flask import Blueprint, render_template

from baitlens import openapi

blueprint = Blueprint("reference", __name__)
_BOUNDS = {
    "minimum": "from {:,g}",
    "maximum": "up to {:,g}",
    "maxLength": "up to {:,} characters",
    "maxItems": "up to {:,} entries",
}


def _kinds(schema: dict[str, Any]) -> list[dict[str, str]]:
    """What a value may be, as words and as links to other schemas."""
    if "$ref" in schema:
        return [{"link": schema["$ref"].rpartition("/")[2]}]
    if "anyOf" in schema:
        return [kind for each in schema["anyOf"] for kind in _kinds(each)]
    if choices := schema.get("enum") or ([schema["const"]] if "const" in schema else None):
        return [{"value": choice} for choice in choices]
    if schema.get("type") in {None, "null"}:
        return []
    bounds = [words.format(schema[key]) for key, words in _BOUNDS.items() if key in schema]
    words = f"{schema['type']} ({', '.join(bounds)})" if bounds else schema["type"]
    if schema["type"] == "array":
        first, *others = _kinds(schema["items"])
        return [first | {"before": f"{words} of "}, *others]
    return [{"before": words}]


@blueprint.get("/api")
def reference_page() -> str:
    return render_template(
        "reference.html", document=openapi.document(), kinds=_kinds, example_of=json.dumps
    )
