"""Decides who is answered, and how often: tokens, and their rate limit."""

import ipaddress
import time

from flask import Flask, Response, request

from baitlens.cache import Cache
from baitlens.errors import Refusal, TryLater
from baitlens.settings import Settings
from baitlens.tokens import Token, TokenStore
from baitlens.web import sign_in

_HEALTH_ROUTES = {"/healthz", "/readyz"}
_FORWARDING_HEADERS = ("forwarded", "x-forwarded", "via", "x-real-ip", "x-client-ip",
                       "true-client-ip", "cf-connecting-ip")  # fmt: skip
_WINDOW_SECONDS = 60


def install(app: Flask, settings: Settings, tokens: TokenStore, cache: Cache) -> None:
    @app.before_request
    def admit() -> Response | None:
        if request.path in _HEALTH_ROUTES or _is_preflight(settings):
            return None
        if _is_local() and not tokens.is_locked():
            return None
        secret = _bearer() or sign_in.presented_token()
        token = tokens.find(secret) if secret else None
        if token is None and sign_in.is_browsing():
            return sign_in.page(refused=secret is not None)
        if token is None and secret:
            raise Refusal("token_invalid", "This token is wrong, or was revoked.", status=401)
        if token is None:
            message = "This server needs a token. Its operator makes one with `baitlens token`."
            raise Refusal("token_required", message, status=401)
        if request.method == "POST" and settings.rate_limit:
            _count_request(token, cache, settings.rate_limit)
        return None


def _bearer() -> str | None:
    sent = request.authorization
    return sent.token if sent and sent.type == "bearer" else None


def _is_preflight(settings: Settings) -> bool:
    """A browser asks, without the token, whether it may send the token."""
    return request.method == "OPTIONS" and request.origin in settings.allowed_origins


def _is_local() -> bool:
    if any(name.lower().startswith(_FORWARDING_HEADERS) for name, _ in request.headers):
        return False
    address = ipaddress.ip_address(request.remote_addr or "::1")  # a Unix socket has no address
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


def _count_request(token: Token, cache: Cache, limit: int) -> None:
    window, elapsed = divmod(int(time.time()), _WINDOW_SECONDS)
    if cache.store.count(cache.key("requests", token.digest, window)) > limit:
        message = f"A token may send {limit:,} requests a minute."
        raise TryLater("rate_limited", message, 429, _WINDOW_SECONDS - elapsed)
