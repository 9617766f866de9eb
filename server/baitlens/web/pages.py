"""The pages that need no more than a template."""

import io
import json
from typing import Any

from flask import Blueprint, Response, abort, render_template, send_file

from baitlens.packed_extension import BROWSERS, extension_zip
from baitlens.service import service
from baitlens.signals.base import Signal
from baitlens.web.upload import MOST_ROWS

blueprint = Blueprint("web", __name__, static_folder="static", template_folder="templates")


def _signals() -> dict[str, Any]:
    return service().checker.signals


@blueprint.get("/")
def check_page() -> str:
    return render_template("check.html", most_rows=MOST_ROWS)


@blueprint.get("/draft")
def draft_page() -> str:
    return render_template("draft.html", subreddits=_signals()["engagement"].subreddits())


@blueprint.get("/dashboard")
def dashboard_page() -> str:
    reports = {name: _evaluation(signal) for name, signal in _signals().items()}
    return render_template("dashboard.html", signals=_signals(), reports=reports)


@blueprint.get("/extension")
def extension_page() -> str:
    return render_template("extension.html")


@blueprint.get("/baitlens-<browser>.zip")
def extension_download(browser: str) -> Response:
    if browser not in BROWSERS:
        abort(404)
    return send_file(io.BytesIO(extension_zip(browser)), "application/zip")


def _evaluation(signal: Signal) -> dict[str, Any] | None:
    """The recorded figures, unless they were measured on another model than the one in use."""
    path = signal.folder.path / "evaluation.json"
    report = json.loads(path.read_bytes()) if path.exists() else None
    return report if report and report["model"] == signal.folder.version else None
