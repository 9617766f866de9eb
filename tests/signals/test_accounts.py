import csv
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from baitlens.accounts.schema import LONGEST_POST, MOST_POSTS

NOW, HOUR, DAY = 1_772_614_800, 3_600, 86_400
CHAT = [
    "I tried that route last summer and honestly the second day nearly broke me.",
    "No, you want the smaller pan. The big one never gets hot enough on our stove.",
    "lol same, my cat does this every single morning",
    "Thanks! I'll ask my adviser tomorrow and see what she thinks.",
    "Was that before or after the patch? It felt way easier for me last week.",
    "We moved here in 2019 and I still get lost downtown.",
    "That's rough. Hope the new job treats you better.",
    "Hard disagree, the book's ending is so much better than the film's.",
]
LEARNER = [
    "i am not agree with this, in my country is very different the school",
    "sorry for english. how much cost the ticket of train for student?",
    "yesterday i have buyed this and is broke already, what i can do",
    "thank you very much friend you help me lot",
    "he is more better player but coach not give him the minutes",
]
SPOTTER = [
    "This is a bot, it copied the top comment from last year.",
    "Careful, this is a spam bot. Don't click.",
    "Pretty sure that was posted by a bot, mate.",
    *CHAT[:2],
]
FOOTER = "\n\n*I am a bot, and this action was performed automatically.*"
PROFILE = {
    "follow_count": 900,
    "followers_count": 12,
    "statuses_count": 9_000,
    "mbrank": 0,
    "urank": 4,
}


def reddit(texts, gap=None, **more):
    times = [gap and NOW - gap * n for n in range(len(texts))]
    posts = [{"text": text, "created": at, **more} for text, at in zip(texts, times, strict=True)]
    return {"platform": "reddit", "posts": posts}


@pytest.fixture(scope="module")
def judge(client_with):
    client = client_with()
    return lambda account: client.post("/v1/accounts", json={"accounts": [account]}).json[
        "results"
    ][0]["bot"]


def facts(result):
    return {each["kind"]: each["text"] for each in result["reasons"]}


@pytest.mark.parametrize(
    "texts", [CHAT, LEARNER, SPOTTER, [f"> I am a bot\n\n{text}" for text in CHAT]]
)
def test_people_are_not_flagged_even_with_a_new_account(judge, texts):
    result = judge(reddit(texts) | {"profile": {"created": NOW, "name": "Odd-Owl-1234"}})
    assert (result["flagged"], result["declared"]) == (False, False)
    assert facts(result)["read"] == f"Read {len(texts)} posts."
    assert 0 <= result["false_alarm_rate"] <= 0.01


def test_a_bot_that_says_so_is_shown_as_that(judge):
    result = judge(reddit([text + FOOTER for text in CHAT]))
    assert (result["flagged"], result["declared"]) == (True, True)
    assert facts(result)["declared"] == "It says that it is a bot, in 8 of 8 posts."


def test_a_link_spammer_is_flagged_for_facts_that_can_be_counted(judge):
    texts = [f"Best deal of the day, {n}% off: https://www.deals.example/{n}" for n in range(12)]
    result = judge(reddit(texts, gap=HOUR))
    assert result["flagged"]
    assert facts(result) == {
        "repeats": "12 of 12 posts are nearly identical to another.",
        "one_domain": "12 of 12 posts link to deals.example.",
        "rhythm": "11 posts came like clockwork, 60 minutes after the one before.",
        "read": "Read 12 posts over 11 hours, from 2026-03-03 to 2026-03-04.",
    }


def test_a_long_sleep_and_a_burst_is_told_in_any_order(judge):
    posts = [{"text": text, "created": NOW + 60 * n**2} for n, text in enumerate(CHAT)]
    posts.insert(3, {"text": "First post here.", "created": NOW - 400 * DAY})
    result = judge({"platform": "reddit", "posts": posts})
    assert facts(result)["burst"] == "After 400 days of silence came 8 posts in three days."
    assert judge({"platform": "reddit", "posts": posts[::-1]}) == result


def test_too_little_history_is_cannot_tell(judge):
    for account in (
        reddit([*CHAT[:3], "[removed]"]),
        {"platform": "reddit"},
        {"platform": "weibo"},
    ):
        assert judge(account)["reason"] == "too_few_posts"
    assert judge(reddit(CHAT[:4]))["status"] == "ok"


def test_a_weibo_profile_is_judged_without_posts(judge):
    star = PROFILE | {"followers_count": 900_000, "mbrank": 7, "urank": 45, "verified": True}
    scores = [judge({"platform": "weibo", "profile": each})["score"] for each in (PROFILE, star)]
    assert scores[0] > 0.5 > scores[1]


def test_a_bad_account_fails_alone_and_limits_are_named(client):
    most = reddit(["word " * (LONGEST_POST // 5)] * 40 + ["Hi"] * (MOST_POSTS - 40))
    accounts = [most, reddit(["Hi"] * 50 * MOST_POSTS), {"id": 3, "platform": "x"}, 7]
    first, *others = client.post("/v1/accounts", json={"accounts": accounts}).json["results"]
    assert facts(first["bot"])["read"] == "Read 30 posts."
    assert [each["error"]["field"] for each in others] == ["posts", "platform", None]
    assert client.post("/v1/accounts", json=[]).status_code == 400


POSTS = st.fixed_dictionaries(
    {"text": st.text()},
    optional={
        "created": st.floats(0, 1e10),
        "score": st.integers(-9, 10**9),
        "is_repost": st.booleans(),
    },
)


@given(st.sampled_from(["reddit", "weibo"]), st.lists(POSTS, min_size=4, max_size=10))
def test_any_history_gets_a_score_or_a_reason(judge, platform, posts):
    result = judge({"platform": platform, "posts": posts})
    assert result["status"] == "skipped" or 0 <= result["score"] <= 1


def test_a_file_gets_the_apis_scores_and_no_history(run_cli, judge, tmp_path):
    lines = [json.dumps({"id": "=a", **reddit(CHAT)}), "", "broken", json.dumps(reddit(["Hi"]))]
    (tmp_path / "in.jsonl").write_text("\r\n".join(lines), encoding="utf-16")
    run_cli("accounts", tmp_path / "in.jsonl", "-o", tmp_path / "out.csv")
    text = (tmp_path / "out.csv").read_text(encoding="utf-8-sig")
    good, broken, short = csv.DictReader(text.splitlines())
    assert (good["id"], float(good["bot_score"])) == ("'=a", judge(reddit(CHAT))["score"])
    assert (broken["error"], short["bot_skipped"]) == (
        "This line is not valid JSON.",
        "too_few_posts",
    )
    assert "summer" not in text
