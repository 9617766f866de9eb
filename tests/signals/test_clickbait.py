import pytest
from stories import BAIT, PLAIN

from baitlens.title_encoder import BAIT as BAIT_HEAD

SITES = ["news", "youtube", "reddit"]


@pytest.mark.parametrize("site", SITES)
@pytest.mark.parametrize(
    "title",
    [
        BAIT,
        "This One Weird Trick Will Change Your Life Forever",
        "🤯 You won't 🤯 believe 🤯 this 🤯",
        "No vas a creer lo que pasó después",
        "Du wirst nicht glauben, was dann geschah",
    ],
)
def test_bait_is_flagged_with_words_from_the_title(ask, title, site):
    result = ask("clickbait", title, site=site)
    assert (result["level"], result["flagged"]) == ("high", True)
    assert result["reasons"][0]["quote"] in title


@pytest.mark.parametrize(
    ("site", "title"),
    [
        ("reddit", "How do I get a coffee stain out of a wool jumper?"),
        ("reddit", "TIL that octopuses have three hearts"),
        ("youtube", "Queen - Don't Stop Me Now (Official Video)"),
        ("news", "NASA and ESA sign ISS cargo deal"),
        ("news", "Twelve killed as bus plunges into ravine in Peru"),
        ("news", "Bundestag beschließt höheren Mindestlohn"),
    ],
)
def test_plain_titles_are_low_and_have_no_reasons(ask, site, title):
    result = ask("clickbait", title, site=site)
    assert (result["level"], result["reasons"]) == ("low", [])


@pytest.mark.parametrize("views", [0, 40, 10**9])
def test_counts_neither_flag_a_plain_title_nor_excuse_bait(ask, views):
    assert ask("clickbait", PLAIN, site="youtube", views=views)["level"] == "low"
    assert ask("clickbait", BAIT, site="youtube", views=views)["flagged"]


def test_counts_refine_the_score(ask):
    liked, disliked = (
        ask("clickbait", "Ten odd facts about owls", site="youtube", views=10**6, **counts)["score"]
        for counts in ({"likes": 50_000, "dislikes": 200}, {"likes": 900, "dislikes": 900})
    )
    assert liked < disliked


def test_typography_and_an_outlets_suffix_change_nothing(ask):
    dressed = " You Won’t Believe  What This Dog Did Next | The Daily Post"
    assert ask("clickbait", dressed)["score"] == ask("clickbait", BAIT)["score"]


def test_removing_the_quoted_words_lowers_the_score(ask):
    title = "Council publishes its budget and you won't believe page nine"
    result = ask("clickbait", title)
    without = title.replace(result["reasons"][0]["quote"], "")
    assert ask("clickbait", without)["score"] < ask("clickbait", title.replace("its ", ""))["score"]


def test_a_score_does_not_depend_on_batch_mates(checker):
    encoder = checker.signals["engagement"].encoder
    alone = encoder.run([PLAIN])[0].heads[BAIT_HEAD]
    together = encoder.run([PLAIN, BAIT.upper() * 2, "a", "😱" * 9])[0].heads[BAIT_HEAD]
    assert together == pytest.approx(alone, abs=0.02)


@pytest.mark.parametrize(
    ("title", "reason"),
    [
        ("???", "too_short"),
        ("https://example.com/a", "too_short"),
        ("இன்று சென்னையில் கனமழை பெய்தது", "unsupported_language"),
        ("Serikali yatangaza mpango mpya wa kujenga barabara vijijini", "unsupported_language"),
    ],
)
def test_it_abstains_where_it_cannot_judge(ask, title, reason):
    for signal in ("clickbait", "engagement"):
        assert ask(signal, title)["reason"] == reason
