"""The API's routes."""

import json

from flask import Blueprint, Response, current_app, request
from werkzeug.exceptions import RequestEntityTooLarge

from baitlens import __version__
from baitlens.api.errors import json_response
from baitlens.checker import Checker
from baitlens.errors import Refusal
from baitlens.schema import LARGEST_REQUEST, parse_request

blueprint = Blueprint("api", __name__)


def _checker() -> Checker:
    checker: Checker = current_app.extensions["checker"]
    return checker


@blueprint.post("/v1/check")
def check() -> Response:
    asked = parse_request(_json_body())
    answer = _checker().check(asked.items, asked.signals, bool(asked.explain), bool(asked.fetch))
    return json_response(answer)


@blueprint.get("/healthz")
def alive() -> Response:
    return json_response({"status": "ok", "service": "baitlens", "version": __version__})


@blueprint.get("/readyz")
def ready() -> Response:
    versions = {name: signal.version for name, signal in _checker().signals.items()}
    return json_response({"status": "ready", "models": versions})


def _json_body() -> object:
    # A web page can post a form or plain text anywhere without the browser asking first.
    if request.mimetype != "application/json":
        message = "Send JSON, with the header Content-Type: application/json."
        raise Refusal("unsupported_media_type", message, status=415)
    body = request.get_data(cache=False)
    if request.content_length is None and len(body) >= LARGEST_REQUEST:
        raise RequestEntityTooLarge  # Flask cuts a chunked body off at the limit without a word
    try:
        # orjson would refuse the whole request over one item's lone surrogate.
        return json.loads(body)
    except UnicodeDecodeError:
        raise Refusal("invalid_json", "The body is not UTF-8.") from None
    except RecursionError:
        raise Refusal("invalid_json", "The body is nested too deeply.") from None
    except ValueError as error:
        raise Refusal("invalid_json", f"The body is not valid JSON: {error}.") from None
