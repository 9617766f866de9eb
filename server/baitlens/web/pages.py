"""The pages that need no more than a template."""

import io
import json
from typing import Any

from flask import Blueprint, Response, abort, render_template, send_file

from baitlens.model_store import MODELS
from baitlens.packed_extension import BROWSERS, extension_zip
from baitlens.runtime import ModelFolder
from baitlens.service import service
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
    folders = {name: service().checker.models.folder(name) for name in MODELS}
    reports = {name: _evaluation(folder) for name, folder in folders.items()}
    own = _signals()["engagement"].own
    return render_template("dashboard.html", folders=folders, reports=reports, own=own)


@blueprint.get("/extension")
def extension_page() -> str:
    return render_template("extension.html")


@blueprint.get("/baitlens-<browser>.zip")
def extension_download(browser: str) -> Response:
    if browser not in BROWSERS:
        abort(404)
    return send_file(io.BytesIO(extension_zip(browser)), "application/zip")


def _evaluation(folder: ModelFolder) -> dict[str, Any] | None:
    """The recorded figures, unless they were measured on another model than the one in use."""
    path = folder.path / "evaluation.json"
    report = json.loads(path.read_bytes()) if path.exists() else None
    return report if report and report["model"] == folder.version else None
