"""Decides under which host names, and from which web pages, requests are answered."""

import ipaddress
from contextlib import suppress
from urllib.parse import urlsplit

from flask import Flask, Response, request
from flask_cors import CORS

from baitlens.errors import Refusal
from baitlens.settings import Settings
from baitlens.tokens import TokenStore

_EXTENSION_ORIGINS = ("chrome-extension://", "moz-extension://")
_SAFETY_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


def install(app: Flask, settings: Settings, tokens: TokenStore) -> None:
    if settings.allowed_origins:
        CORS(app, resources="/v1/*", origins=settings.allowed_origins, expose_headers="Retry-After")

    @app.before_request
    def guard() -> None:
        if not _is_own_host(settings, tokens):
            message = "This host name is not served. Add it to BAITLENS_ALLOWED_HOSTS."
            raise Refusal("host_not_allowed", message, status=403)
        if not _is_own_origin(settings, tokens):
            message = "This web origin is not allowed. Add it to BAITLENS_ALLOWED_ORIGINS."
            raise Refusal("origin_not_allowed", message, status=403)

    @app.after_request
    def harden(response: Response) -> Response:
        for name, value in _SAFETY_HEADERS.items():
            response.headers.setdefault(name, value)
        return response


def _is_own_host(settings: Settings, tokens: TokenStore) -> bool:
    """Stops DNS rebinding. Flask's own check cannot be made to accept `[::1]`."""
    try:
        host = urlsplit(f"//{request.host}").hostname or ""
    except ValueError:
        return False
    with suppress(ValueError):
        return bool(ipaddress.ip_address(host))  # only a name can be rebound
    if host == "localhost" or host in settings.allowed_hosts:
        return True
    return any(host == urlsplit(url).hostname for url in tokens.addresses())


def _is_own_origin(settings: Settings, tokens: TokenStore) -> bool:
    """CORS alone only hides the answer from a page; the request would still be run."""
    origin = request.origin
    return (
        origin is None
        or origin.startswith(_EXTENSION_ORIGINS)
        or origin in settings.allowed_origins
        or origin.partition("://")[2] == request.host
        # Behind a proxy that rewrites Host, the server's own pages are known by these two.
        or request.headers.get("Sec-Fetch-Site") == "same-origin"
        or any(url.startswith(f"{origin}/") for url in tokens.addresses())
    )
