"""The web door: pages that call the API, with nothing loaded from elsewhere."""

import json
from typing import Any

from flask import Blueprint, current_app, render_template

from baitlens.signals.base import Signal

blueprint = Blueprint("web", __name__, static_folder="static", template_folder="templates")


def _signals() -> dict[str, Any]:
    return current_app.extensions["checker"].signals


@blueprint.get("/")
def check_page() -> str:
    return render_template("check.html")


@blueprint.get("/draft")
def draft_page() -> str:
    return render_template("draft.html", subreddits=_signals()["engagement"].subreddits())


@blueprint.get("/dashboard")
def dashboard_page() -> str:
    reports = {name: _evaluation(signal) for name, signal in _signals().items()}
    return render_template("dashboard.html", signals=_signals(), reports=reports)


def _evaluation(signal: Signal) -> dict[str, Any] | None:
    """The recorded figures, unless they were measured on another model than the one in use."""
    path = signal.folder.path / "evaluation.json"
    report = json.loads(path.read_bytes()) if path.exists() else None
    return report if report and report["model"] == signal.folder.version else None
