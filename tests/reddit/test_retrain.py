import json
import random
import shutil

import pytest

from baitlens.api import create_app
from baitlens.checker import Checker
from baitlens.model_store import ModelStore
from baitlens.runtime import SHIPPED_MODELS
from baitlens.settings import Settings


@pytest.fixture
def import_posts(run_cli, make_post, tmp_path):
    def run(count, first=0, **fields):
        rng, path = random.Random(0), tmp_path / "dump"
        with path.open("w") as dump:
            for number in range(first, first + count):
                sight, typical = rng.choice([("an otter", 900), ("a leak", 60)])
                title, score = f"Found {sight} on day {number}", int(typical * rng.uniform(0.5, 2))
                print(json.dumps(make_post(number, title=title, score=score, **fields)), file=dump)
        run_cli("reddit", "import", path)

    return run


def forecasts(checker, subreddit="kayaks"):
    titles = "Found an otter today", "Found a leak today"
    items = [{"site": "reddit", "subreddit": subreddit, "title": title} for title in titles]
    return [each["engagement"] for each in checker.check(items, ["engagement"], True)["results"]]


def test_a_better_model_is_put_in_use_and_an_equal_one_is_not(
    import_posts, run_cli, checker, tmp_path, monkeypatch
):
    import_posts(300)
    assert "now in use" in run_cli("reddit", "train").stdout
    retrained = Checker(Settings())
    otter, leak = forecasts(retrained)
    assert otter["p10"] < 900 < otter["p90"]
    assert leak["p90"] < otter["p50"]
    assert otter["score"] > leak["score"]
    assert forecasts(retrained, "college") == forecasts(checker, "college")
    assert (
        "Your own subreddits"
        in create_app(Settings(), retrained).test_client().get("/dashboard").text
    )

    in_use = list((tmp_path / "home" / "models").iterdir())
    assert "present one stays" in run_cli("reddit", "train").stdout
    assert list((tmp_path / "home" / "models").iterdir()) == in_use

    import_posts(200, first=300, subreddit="canoes")
    assert "also covers kayaks" in run_cli("reddit", "train", "--subreddit", "canoes").output

    # A later release ships another encoder; the user's model then runs on its own copy.
    later = tmp_path / "later"
    shutil.copytree(SHIPPED_MODELS / "clickbait", later / "clickbait")
    with (later / "clickbait" / "tokenizer.json").open("a") as tokenizer:
        tokenizer.write("\n")
    monkeypatch.setattr("baitlens.model_store.SHIPPED_MODELS", later)
    store = ModelStore(Settings())
    assert store.encoder_folder(store.own_subreddits().config["encoder"]).path.parent == in_use[0]


def test_too_few_posts_are_refused(import_posts, run_cli):
    import_posts(50)
    assert "there are 50" in run_cli("reddit", "train").output
