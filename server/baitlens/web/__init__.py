"""The web door: pages that call the API, with nothing loaded from elsewhere."""

from flask import Blueprint, render_template

blueprint = Blueprint("web", __name__, static_folder="static", template_folder="templates")


@blueprint.get("/")
def check_page() -> str:
    return render_template("check.html")
