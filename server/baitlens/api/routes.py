"""The API's routes."""

import json
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import TypeVar

from flask import Blueprint, Response, request
from werkzeug.exceptions import RequestEntityTooLarge

from baitlens import __version__, openapi
from baitlens.accounts.schema import AccountsRequest
from baitlens.api.errors import json_response
from baitlens.api.lanes import LARGEST_SMALL_REQUEST, are_many, is_large
from baitlens.checker import Judge
from baitlens.errors import Refusal
from baitlens.schema import LARGEST_REQUEST, parse_request, validated
from baitlens.service import service

blueprint = Blueprint("api", __name__)
Asked = TypeVar("Asked")


@contextmanager
def _admitted(
    parse: Callable[[object], Asked], large: Callable[[Asked], bool]
) -> Iterator[tuple[Asked, Judge]]:
    """The request, while it holds a place in its lane."""
    own = service()
    with ExitStack() as held:
        # A heavy body takes its place before it is read, which bounds the memory in use.
        is_heavy = (request.content_length or LARGEST_REQUEST) > LARGEST_SMALL_REQUEST
        judge = held.enter_context(own.large.place()) if is_heavy else None
        asked = parse(_json_body())
        yield asked, judge or held.enter_context((own.large if large(asked) else own.small).place())


@blueprint.post("/v1/check")
def check() -> Response:
    with _admitted(parse_request, is_large) as (asked, judge):
        explain, fetch = bool(asked.explain), bool(asked.fetch)
        answer = service().checker.check(asked.items, asked.signals, explain, fetch, judge)
        service().metrics.items.inc(len(asked.items))
        return json_response(answer)


@blueprint.post("/v1/accounts")
def accounts() -> Response:
    parse = partial(validated, AccountsRequest, code="invalid_request")
    with _admitted(parse, are_many) as (asked, judge):
        return json_response(service().checker.check_accounts(asked.accounts, judge))


@blueprint.get("/v1/openapi.json")
def openapi_document() -> Response:
    return json_response(openapi.document())


@blueprint.get("/healthz")
def alive() -> Response:
    return json_response({"status": "ok", "service": "baitlens", "version": __version__})


@blueprint.get("/readyz")
def ready() -> Response:
    checker = service().checker
    versions = {name: signal.version for name, signal in checker.signals.items()}
    versions["bot"] = checker.bots.version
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
