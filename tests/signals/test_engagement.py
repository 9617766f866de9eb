import math

import numpy as np
import pytest
from stories import ARTICLE, PLAIN

from baitlens.signals.engagement.shapley import shapley_values

TITLE = "I finally found my great-grandfather's birth record"
POST = {"site": "reddit", "subreddit": "Genealogy", "body": ARTICLE, "created_utc": 1_760_000_000}
VIDEO = {"site": "youtube", "age_days": 200, "duration_s": 600}


@pytest.mark.parametrize(
    ("fields", "unit"),
    [
        (POST, "points"),
        ({"site": "reddit", "subreddit": "r/genealogy/"}, "points"),
        (VIDEO, "views"),
        ({"site": "youtube"}, "views"),
        ({"domain": "news.ycombinator.com"}, "points"),
    ],
)
def test_a_range_is_in_order_and_its_reasons_add_up(ask, fields, unit):
    result = ask("engagement", TITLE, **fields)
    assert result["unit"] == unit
    assert 0 <= result["p10"] <= result["p50"] <= result["p90"] > result["p10"]
    total = result["baseline"] + sum(reason["effect"] for reason in result["reasons"])
    assert total == pytest.approx(math.log1p(result["p50"]), abs=0.01)


@pytest.mark.parametrize("fields", [POST | {"subreddit": "NoSuchPlace"}, {"site": "reddit"}, {}])
def test_without_a_known_scale_there_is_a_percentile_and_no_count(ask, fields):
    result = ask("engagement", TITLE, **fields)
    assert not {"unit", "p50", "upvote_ratio"} & set(result)
    total = result["baseline"] + sum(reason["effect"] for reason in result["reasons"])
    assert total == pytest.approx(result["score"], abs=0.001)


def test_what_is_unknown_is_never_a_reason(ask):
    assert {each["group"] for each in ask("engagement", TITLE, **VIDEO)["reasons"]} == {
        "title",
        "age",
        "duration",
    }


def test_an_outcome_never_moves_its_own_forecast(ask):
    outcomes = {"views": 10**8, "likes": 10**6, "dislikes": 5, "comments": 9_000}
    assert ask("engagement", PLAIN, **VIDEO | outcomes) == ask("engagement", PLAIN, **VIDEO)
    removed, unknown = (POST | {"body": body, "is_self": True} for body in ("[removed]", None))
    assert ask("engagement", TITLE, **removed) == ask("engagement", TITLE, **unknown)


def test_a_larger_channel_expects_more_and_a_hidden_count_is_unknown(ask):
    small, large, hidden = (
        ask("engagement", PLAIN, **VIDEO, subscribers=n) for n in (50, 10**7, 0)
    )
    assert large["p10"] > small["p50"]
    assert hidden == ask("engagement", PLAIN, **VIDEO)


def test_the_upvote_ratio_is_given_where_it_was_learnt(ask):
    assert 0.5 < ask("engagement", TITLE, **POST | {"subreddit": "college"})["upvote_ratio"] <= 1


def test_shapley_values_split_an_interaction_evenly():
    def predict(rows):
        return rows[:, 0] * rows[:, 1] + 3 * rows[:, 2]

    row, background = np.array([2.0, 4.0, 1.0, np.nan]), np.zeros((1, 4))
    assert shapley_values(predict, row, background, "abcd") == (0, {"a": 4, "b": 4, "c": 3})
