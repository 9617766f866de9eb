"""Lets a browser present a token: once in a form, and from then on as a cookie."""

import secrets
from pathlib import Path

from flask import Blueprint, Response, make_response, redirect, render_template, request
from werkzeug import Response as Redirect

blueprint = Blueprint("sign_in", __name__)
_COOKIE = "baitlens_token"
_DAYS_SIGNED_IN = 90
_LARGEST_FORM = 4_096
_STYLESHEET = (Path(__file__).parent / "static" / "site.css").read_text(encoding="utf-8")


def _is_signing_in() -> bool:
    return request.endpoint == "sign_in.sign_in"


def presented_token() -> str | None:
    if not _is_signing_in():
        return request.cookies.get(_COOKIE)
    request.max_content_length = _LARGEST_FORM
    return request.form.get("token", "").rpartition("#token=")[2].strip()


def is_browsing() -> bool:
    return "text/html" in request.accept_mimetypes.values() and not request.path.startswith("/v1/")


def page(refused: bool) -> Response:
    """Stands in for any page, and loads nothing, since nothing else is served without a token."""
    nonce = secrets.token_urlsafe()
    wanted = request.form.get("page", "") if _is_signing_in() else request.path[1:]
    shown = {"nonce": nonce, "refused": refused, "wanted": wanted, "stylesheet": _STYLESHEET}
    content = render_template("sign-in.html", **shown)
    policy = f"default-src 'nonce-{nonce}'; img-src data:; base-uri 'none'; frame-ancestors 'none'"
    headers = {"Content-Security-Policy": policy, "WWW-Authenticate": 'Bearer realm="Baitlens"'}
    return make_response(content, 401, headers)


# Addresses are relative and the cookie names no path, so both follow a proxy's sub-path.
@blueprint.post("/sign-in")
def sign_in() -> Redirect:
    token, wanted = presented_token() or "", request.form.get("page", "")
    response = redirect(f"./{wanted if wanted.isalpha() and wanted.isascii() else ''}", 303)
    response.set_cookie(
        _COOKIE,
        token,
        max_age=_DAYS_SIGNED_IN * 24 * 3600,
        path=None,
        secure=request.is_secure or (request.origin or "").startswith("https:"),
        httponly=True,
        samesite="Lax",
    )
    return response


@blueprint.post("/sign-out")
def sign_out() -> Redirect:
    response = redirect("./", 303)
    response.delete_cookie(_COOKIE, path=None)
    return response
