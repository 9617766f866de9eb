"""The ranking of outlets, as a page and as CSV."""

from datetime import date

from flask import Blueprint, Response, render_template, request

from baitlens.database import open_database
from baitlens.errors import Refusal
from baitlens.outlets.choices import FEWEST_ITEMS, MEASURES, TOPICS
from baitlens.outlets.ranking import Query, as_csv, examples, standings
from baitlens.service import service

blueprint = Blueprint("outlets", __name__)


def _query() -> Query:
    asked = request.args
    try:
        since, until = (
            date.fromisoformat(asked[name]) if asked.get(name) else None
            for name in ("since", "until")
        )
        fewest = max(int(asked.get("min_items") or FEWEST_ITEMS), 1)
    except ValueError:
        raise Refusal("invalid_request", "Give days as 2026-03-04, and a whole number.") from None
    by, topics = asked.get("by") or "any", set(asked.getlist("topic"))
    if by not in MEASURES or not topics <= set(TOPICS):
        message = f"Rank by {', '.join(MEASURES)}; the topics are {', '.join(TOPICS)}."
        raise Refusal("invalid_request", message)
    return Query(by, since, until, tuple(topics), fewest=fewest)


@blueprint.get("/outlets")
def ranking_page() -> str:
    query = _query()
    with open_database(service().settings.home) as database:
        found = standings(database, query)
        shown = {e.outlet: examples(database, query, e.outlet) for e in found if e.rank}
    return render_template(
        "outlets.html", query=query, found=found, examples=shown, measures=MEASURES, topics=TOPICS
    )


@blueprint.get("/outlets.csv")
def ranking_csv() -> Response:
    with open_database(service().settings.home) as database:
        content = as_csv(standings(database, _query()))
    return Response(content.encode("utf-8-sig"), mimetype="text/csv")
