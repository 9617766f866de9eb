"""Turns every failure into the API's JSON error."""

import logging
import traceback
from contextlib import suppress

import orjson
from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from baitlens.errors import Refusal, SetupError, TryLater
from baitlens.schema import LARGEST_REQUEST

log = logging.getLogger(__name__)


def json_response(content: object, status: int = 200) -> Response:
    return Response(orjson.dumps(content), status, mimetype="application/json")


def _discard_body() -> None:
    """A client that is still sending would meet a broken connection, and not the refusal."""
    with suppress(HTTPException):
        while request.stream.read(2**16):
            pass


def install(app: Flask) -> None:
    @app.errorhandler(Refusal)
    def refused(refusal: Refusal) -> Response:
        response = json_response(refusal.as_json(), refusal.status)
        if isinstance(refusal, TryLater):
            response.headers["Retry-After"] = refusal.seconds
        if refusal.status == 401:
            response.headers["WWW-Authenticate"] = 'Bearer realm="Baitlens"'
        _discard_body()
        return response

    @app.errorhandler(RequestEntityTooLarge)
    def too_large(_: RequestEntityTooLarge) -> Response:
        message = f"A request holds at most {LARGEST_REQUEST // 2**20} MB. Send fewer items."
        return refused(Refusal("request_too_large", message, status=413))

    @app.errorhandler(HTTPException)
    def not_served(error: HTTPException) -> Response:
        code = error.name.lower().replace(" ", "_")
        response = refused(Refusal(code, error.description or error.name, None, error.code or 400))
        response.headers.extend(each for each in error.get_headers() if each[0] != "Content-Type")
        return response

    @app.errorhandler(Exception)
    def failed(error: Exception) -> Response:
        # The exception's message is left out, since it may quote a title.
        where = "".join(traceback.format_tb(error.__traceback__))
        cause = error if isinstance(error, SetupError) else type(error).__name__
        log.error("A request failed with %s:\n%s", cause, where)
        return refused(Refusal("internal_error", "The server failed; see its log.", status=500))
