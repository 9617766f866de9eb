import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from stories import BAIT, PLAIN

from baitlens.schema import LARGEST_REQUEST, LONGEST_BODY, LONGEST_TITLE, MOST_ITEMS, SITES


def post(client, body):
    data = body if isinstance(body, bytes | str) else json.dumps(body)
    return client.post("/v1/check", data=data, content_type="application/json")


def test_results_come_in_order_with_every_signal(client):
    answer = post(client, {"items": [{"id": "a", "title": BAIT}, {"id": 7, "title": PLAIN}]}).json
    assert [result["id"] for result in answer["results"]] == ["a", 7]
    assert list(answer["results"][0]) == [
        "id",
        "clickbait",
        "mismatch",
        "manipulation",
        "engagement",
    ]
    assert answer["results"][0]["mismatch"]["reason"] == "no_body"
    assert "reasons" not in answer["results"][0]["clickbait"]
    assert answer["models"].items() < client.get("/readyz").json["models"].items()


def test_only_the_named_signals_run(client):
    answer = post(client, {"items": [{"title": BAIT}], "signals": ["engagement"]}).json
    assert list(answer["results"][0]) == ["id", "engagement"]


def test_null_is_absent_and_another_sites_field_is_ignored(client):
    items = [{"title": BAIT}, {"title": BAIT, "site": None, "body": None, "views": "many"}]
    bare, cluttered = post(client, {"items": items, "signals": None}).json["results"]
    assert bare == cluttered


@pytest.mark.parametrize(
    ("item", "field"),
    [
        ({}, "title"),
        ({"title": 5}, "title"),
        ({"title": " \n"}, "title"),
        ({"title": "half \ud83d"}, "title"),
        ({"title": "x" * (LONGEST_TITLE + 1)}, "title"),
        ({"title": "x", "body": "x" * (LONGEST_BODY + 1)}, "body"),
        ({"title": "x", "body": "\udc00"}, "body"),
        ({"title": "x", "id": "\ud800"}, "id"),
        ({"title": "x", "id": 2**70}, "id"),
        ({"title": "x", "site": "myspace"}, "site"),
        ({"title": "x", "site": ["news"]}, "site"),
        ({"title": "x", "site": "youtube", "views": -1}, "views"),
        ({"title": "x", "site": "youtube", "views": True}, "views"),
        ({"title": "x", "site": "youtube", "views": float("nan")}, "views"),
        ({"title": "x", "site": "youtube", "views": 10**400}, "views"),
        ({"title": "x", "site": "reddit", "author": {"age_days": "old"}}, "author.age_days"),
        ("a bare title", None),
    ],
    ids=lambda value: ascii(value)[:50],
)
def test_a_bad_item_fails_alone(client, item, field):
    bad, good = post(client, {"items": [item, {"title": PLAIN}]}).json["results"]
    assert (bad["error"]["code"], bad["error"]["field"]) == ("invalid_item", field)
    assert good["clickbait"]["status"] == "ok"


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        ("{", 400, "invalid_json"),
        (b'{"items": [{"title": "caf\xe9"}]}', 400, "invalid_json"),
        ("[" * 100_000, 400, "invalid_json"),
        ([], 400, "invalid_request"),
        ({}, 400, "invalid_request"),
        ({"items": [], "explain": "yes"}, 400, "invalid_request"),
        ({"items": [{"title": "x"}] * (MOST_ITEMS + 1)}, 400, "invalid_request"),
        ({"items": [], "signals": ["horoscope"]}, 400, "unknown_signal"),
        (b" " * (LARGEST_REQUEST + 1), 413, "request_too_large"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_bad_request_is_refused_with_its_cause(client, body, status, code):
    response = post(client, body)
    assert (response.status_code, response.json["error"]["code"]) == (status, code)


def test_input_at_the_limits_is_answered(client):
    longest = {"title": "word " * (LONGEST_TITLE // 5), "body": "A line. " * (LONGEST_BODY // 8)}
    items = [longest] + [{"title": PLAIN}] * (MOST_ITEMS - 1)
    results = post(client, {"items": items, "explain": True}).json["results"]
    assert [result["clickbait"]["status"] for result in results] == ["ok"] * MOST_ITEMS


def test_other_refusals_are_json_too(client):
    assert client.post("/v1/check", data="{}").json["error"]["code"] == "unsupported_media_type"
    assert client.get("/nowhere").json["error"]["code"] == "not_found"
    wrong_method = client.get("/v1/check")
    assert wrong_method.json["error"]["code"] == "method_not_allowed"
    assert "POST" in wrong_method.headers["Allow"]


FIELDS = sorted({name for site in SITES.values() for name in site.model_fields} - {"title", "site"})
VALUES = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=400)
ITEMS = st.builds(
    lambda fields, title, site: fields | {"title": title, "site": site},
    st.dictionaries(st.sampled_from(FIELDS), VALUES, max_size=2),
    st.text(),
    st.sampled_from(list(SITES)),
)


@given(items=st.lists(ITEMS, max_size=4))
def test_any_item_gets_a_score_a_skip_or_an_error(client_with, items):
    answer = post(client_with(), {"items": items, "explain": True}).json
    assert len(answer["results"]) == len(items)
    for result in answer["results"]:
        for name in [] if "error" in result else answer["models"]:
            assert result[name].get("reason") or 0 <= result[name]["score"] <= 1
