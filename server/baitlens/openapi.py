"""The API's OpenAPI document, made from the schemas."""

from functools import cache
from typing import Any, Literal

from pydantic import BaseModel, create_model
from pydantic.json_schema import models_json_schema

from baitlens import __version__
from baitlens.accounts.schema import Account, AccountsRequest, BotResult
from baitlens.schema import SITES, CheckRequest
from baitlens.signals import SIGNALS
from baitlens.signals.base import Documented, Skipped

_REFUSALS = {
    "400": "The request is malformed, or past a limit.",
    "401": "A token is needed, or the one sent is wrong.",
    "403": "The host name or the web origin is not allowed.",
    "413": "The request is too large.",
    "415": "The body is not sent as application/json.",
    "429": "The token's rate limit is reached. See Retry-After.",
    "503": "The server is busy. See Retry-After.",
}
_EXAMPLE = {"items": [{"id": "a", "site": "youtube", "title": "You WON'T believe this"}]}
_ACCOUNTS = {"accounts": [{"id": "a", "platform": "reddit", "posts": [{"text": "Nice!"}]}]}


class Error(Documented):
    code: str
    message: str
    field: str | None


class Refused(Documented):
    error: Error


class RefusedItem(Refused):
    """A bad item. The others are still answered."""

    id: str | int | None


class Health(Documented):
    status: Literal["ok"]
    service: Literal["baitlens"]
    version: str


class Readiness(Documented):
    status: Literal["ready"]
    models: dict[str, str]
    """Each loaded model's version."""


_results: dict[str, Any] = {name: (each.result | Skipped, None) for name, each in SIGNALS.items()}
CheckedItem = create_model("CheckedItem", __base__=Documented, id=str | int | None, **_results)


class CheckAnswer(Documented):
    results: list[CheckedItem | RefusedItem]
    """In the items' order."""
    models: dict[str, str]
    """Each model's version."""


class CheckedAccount(Documented):
    id: str | int | None
    bot: BotResult | Skipped


class AccountsAnswer(Documented):
    results: list[CheckedAccount | RefusedItem]
    """In the accounts' order."""
    models: dict[str, str]


def _reference(model: type) -> dict[str, str]:
    return {"$ref": f"#/components/schemas/{model.__name__}"}


def _json(model: type, description: str, **more: object) -> dict[str, Any]:
    content = {"application/json": {"schema": _reference(model), **more}}
    return {"description": description, "content": content}


def _probe(summary: str, answer: type) -> dict[str, Any]:
    responses = {"200": _json(answer, "Yes."), "403": _json(Refused, _REFUSALS["403"])}
    return {"get": {"summary": summary, "security": [], "responses": responses}}


def _post(summary: str, asked: type, answer: type, example: object) -> dict[str, Any]:
    refusals = {status: _json(Refused, meaning) for status, meaning in _REFUSALS.items()}
    body = _json(asked, "What to check.", example=example) | {"required": True}
    responses = {"200": _json(answer, "A result or an error for each."), **refusals}
    return {"post": {"summary": summary, "requestBody": body, "responses": responses}}


@cache
def document() -> dict[str, Any]:
    answers = CheckAnswer, AccountsAnswer, Refused, Health, Readiness
    models: list[type[BaseModel]] = [
        CheckRequest,
        *SITES.values(),
        AccountsRequest,
        Account,
        *answers,
    ]
    schemas = models_json_schema(
        [(model, "validation") for model in models], ref_template="#/components/schemas/{model}"
    )[1]["$defs"]
    asked = schemas["CheckRequest"]["properties"]
    anything_else = {"description": "Anything else gets an error in its place in the results."}
    asked["items"]["items"] = {"anyOf": [*map(_reference, SITES.values()), anything_else]}
    accounts = schemas["AccountsRequest"]["properties"]["accounts"]
    accounts["items"] = {"anyOf": [_reference(Account), anything_else]}
    asked["signals"]["anyOf"][0]["items"] = {"type": "string", "enum": [*SIGNALS]}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Baitlens", "version": __version__},
        "servers": [{"url": ".."}],  # relative to this document, so right under a sub-path
        "security": [{}, {"token": []}],
        "paths": {
            "/v1/check": _post("Check titles", CheckRequest, CheckAnswer, _EXAMPLE),
            "/v1/accounts": _post("Check accounts", AccountsRequest, AccountsAnswer, _ACCOUNTS),
            "/healthz": _probe("Is the server alive?", Health),
            "/readyz": _probe("Are the models loaded?", Readiness),
        },
        "components": {
            "schemas": schemas,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }
