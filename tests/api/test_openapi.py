import json

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)
from stories import ARTICLE, BAIT, HEADLINE

from baitlens.schema import SITES

CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(st.characters()),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)
FIELDS = {name for site in SITES.values() for name in site.model_fields} - {"site", "title"}
ITEMS = st.fixed_dictionaries(
    {"title": st.text(min_size=1) | st.just(HEADLINE), "site": st.sampled_from([*SITES])}
).flatmap(
    lambda item: st.dictionaries(
        st.sampled_from(sorted(FIELDS)), ANYTHING | st.just(ARTICLE), max_size=3
    ).map(lambda more: item | more)
)


@pytest.fixture(scope="module")
def closed_client(client_with):
    """With fetching off, so that no made-up address is visited."""
    return client_with(fetch=False)


@pytest.fixture(scope="module")
def document(closed_client):
    return schemathesis.openapi.from_wsgi("/v1/openapi.json", closed_client.application)


@pytest.mark.parametrize("mode", schemathesis.GenerationMode)
@settings(suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_answers_agree_with_the_document(document, mode, data):
    operations = [each.ok() for each in document.get_all_operations()]
    if mode.is_negative:
        operations = [operation for operation in operations if operation.body]
    case = data.draw(st.one_of(each.as_strategy(generation_mode=mode) for each in operations))
    case.call_and_validate(checks=CHECKS)


def test_full_answers_agree_with_the_document(document):
    items = [
        {"title": HEADLINE, "body": ARTICLE},
        {"title": BAIT, "site": "youtube", "views": 9},
        {"title": BAIT, "site": "reddit", "subreddit": "college", "id": 7},
        {"title": ""},
    ]
    case = document["/v1/check"]["POST"].Case(body={"items": items, "explain": True})
    assert case.call_and_validate(checks=CHECKS).status_code == 200


@given(st.lists(ITEMS | ANYTHING, max_size=4))
def test_an_item_gets_the_same_answer_alone_as_among_others(closed_client, items):
    def ask(these):
        body = json.dumps({"items": these})
        return closed_client.post("/v1/check", data=body, content_type="application/json").json

    assert ask(items)["results"] == [ask([item])["results"][0] for item in items]
