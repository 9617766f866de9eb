"""Decides who is answered: which clients, under which host names, from which web pages."""

import ipaddress
from contextlib import suppress
from urllib.parse import urlsplit

from flask import Flask, Response, request
from flask_cors import CORS

from baitlens.errors import Refusal
from baitlens.settings import Settings

_HEALTH_ROUTES = {"/healthz", "/readyz"}
_LOCAL_NAMES = {"localhost", "127.0.0.1", "::1"}
_EXTENSION_ORIGINS = ("chrome-extension://", "moz-extension://")
_SAFETY_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


def install(app: Flask, settings: Settings) -> None:
    if settings.allowed_origins:
        CORS(app, resources="/v1/*", origins=settings.allowed_origins)

    @app.before_request
    def admit() -> None:
        _check_host(settings)
        _check_origin(settings)
        if request.path not in _HEALTH_ROUTES and not _is_loopback(request.remote_addr):
            raise Refusal("not_local", "This server answers its own machine only.", status=403)

    @app.after_request
    def harden(response: Response) -> Response:
        response.headers.update(_SAFETY_HEADERS)
        return response


def _check_host(settings: Settings) -> None:
    """Stops DNS rebinding. Flask's own check cannot be made to accept `[::1]`."""
    with suppress(ValueError):
        if urlsplit(f"//{request.host}").hostname in _LOCAL_NAMES.union(settings.allowed_hosts):
            return
    message = "This host name is not served. Add it to BAITLENS_ALLOWED_HOSTS."
    raise Refusal("host_not_allowed", message, status=403)


def _check_origin(settings: Settings) -> None:
    """CORS alone only hides the answer from a page; the request would still be run."""
    origin = request.origin
    if origin is None or origin.startswith(_EXTENSION_ORIGINS):
        return
    if origin not in settings.allowed_origins and origin.partition("://")[2] != request.host:
        message = "This web origin is not allowed. Add it to BAITLENS_ALLOWED_ORIGINS."
        raise Refusal("origin_not_allowed", message, status=403)


def _is_loopback(client: str | None) -> bool:
    address = ipaddress.ip_address(client or "::1")  # a Unix socket has no address
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback
