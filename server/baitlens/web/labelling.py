"""The page on which people label stored articles."""

from typing import Annotated, Any

from flask import Blueprint, Response, render_template, request
from pydantic import BaseModel, Field, StringConstraints

from baitlens.database import open_database
from baitlens.outlets import labels
from baitlens.schema import validated
from baitlens.service import service

blueprint = Blueprint("labelling", __name__)


class Answer(BaseModel):
    article: str
    seconds: Annotated[float, Field(ge=0, allow_inf_nan=False)]
    labels: tuple[bool, bool] | None  # emotional and argument; None skips the article


class Step(BaseModel):
    person: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=64)]
    answer: Answer | None = None
    take_back: str | None = None


@blueprint.get("/label")
def label_page() -> str:
    return render_template("label.html")


@blueprint.post("/label")
def label_step() -> dict[str, Any]:
    step = validated(Step, request.get_json(), "invalid_request")
    with open_database(service().settings.home) as database:
        if answer := step.answer:
            given = answer.labels or (None, None)
            labels.record(database, step.person, answer.article, given, answer.seconds)
        if step.take_back:
            labels.take_back(database, step.person, step.take_back)
        return {"next": labels.next_article(database, step.person), **labels.report(database)}


@blueprint.get("/own-labels.jsonl.gz")
def label_export() -> Response:
    with open_database(service().settings.home) as database:
        return Response(labels.export(database), mimetype="application/gzip")
