import pytest
from hypothesis import given
from hypothesis import strategies as st
from stories import ARTICLE, DECIDING, GERMAN_ARTICLE, GERMAN_HEADLINE, HEADLINE, PARAGRAPHS

from baitlens.sentences import sentence_spans
from baitlens.signals.mismatch.unjudgeable import why_unjudgeable

FILLER = [f"The garden club met for the {n}th time and talked about roses." for n in range(4, 400)]


@pytest.mark.parametrize(
    "title",
    [HEADLINE, "Why is the harbour bridge closing?", "Traders fear a quiet Easter as bridge shuts"],
)
def test_an_honest_headline_is_supported(ask, title):
    result = ask("mismatch", title, body=ARTICLE)
    assert (result["verdict"], result["flagged"]) == ("supported", False)


@pytest.mark.parametrize(
    ("title", "verdict"),
    [
        ("Harbour bridge to close for two years of repairs", "contradicted"),
        ("Harbour bridge to stay open during repairs", "contradicted"),
        ("Council chief resigns over harbour bridge repairs", "unsupported"),
        ("Pop star announces twins on Instagram", "unrelated"),
    ],
)
def test_a_misleading_headline_gets_its_verdict(ask, title, verdict):
    result = ask("mismatch", title, body=ARTICLE)
    assert (result["verdict"], result["flagged"]) == (verdict, True)


@pytest.mark.parametrize(
    "body",
    [
        "\n\n".join(PARAGRAPHS[::-1]),
        "\r\n".join(["😀 Good morning to all our readers.", *PARAGRAPHS]),
        "\n\n".join([*FILLER, *PARAGRAPHS]),
    ],
    ids=["reversed", "emoji and CRLF", "far down"],
)
def test_the_deciding_sentence_is_quoted_wherever_it_lies(ask, body):
    result = ask("mismatch", "Harbour bridge to close for two years of repairs", body=body)
    assert result["evidence"][0] == DECIDING
    assert len(result["evidence"]) <= 3


def test_a_teaser_gets_its_answer_and_a_plain_headline_none(ask):
    teaser = "You won't believe how much the bridge repairs will cost"
    assert ask("mismatch", teaser, body=ARTICLE)["answer"] == PARAGRAPHS[3]
    assert "answer" not in ask("mismatch", HEADLINE, body=ARTICLE)


@pytest.mark.parametrize(
    ("title", "fields", "reason"),
    [
        (HEADLINE, {"body": " "}, "no_body"),
        (HEADLINE, {"body": "More soon."}, "too_short"),
        (HEADLINE, {"body": f"{PARAGRAPHS[0]} Subscribe now to continue reading."}, "paywall"),
        (HEADLINE, {"body": ARTICLE, "page_kind": "live_blog"}, "live_blog"),
        ("Bridge closure: live updates", {"body": ARTICLE}, "live_blog"),
        (
            HEADLINE,
            {"body": "".join(f"10:1{n} GMT\n{p}\n" for n, p in enumerate(PARAGRAPHS))},
            "live_blog",
        ),
        (GERMAN_HEADLINE, {"body": GERMAN_ARTICLE}, "unsupported_language"),
        (
            "Does anyone know when the bridge opens?",
            {"body": ARTICLE, "site": "reddit"},
            "no_claim",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_it_says_why_it_cannot_judge(ask, title, fields, reason):
    assert ask("mismatch", title, **fields)["reason"] == reason


@pytest.mark.parametrize(
    ("title", "body"),
    [
        ("Saturday Night Live: host apologises", ARTICLE),
        ("Best places to live: Eastmere tops the list", ARTICLE),
        (HEADLINE, f"{ARTICLE} Sign up to our newsletter to keep up."),
        ("New study shows dogs help people live longer", ARTICLE),
    ],
)
def test_lookalikes_of_those_are_judged(title, body):
    assert why_unjudgeable(title, body, is_post=body == ARTICLE, is_live=False) is None


def test_a_caption_is_not_taken_for_an_article_nor_a_translation_for_another_story(ask):
    caption = ask("mismatch", "Finally done!", body=ARTICLE, site="reddit", is_self=False)
    assert caption["reason"] == "no_claim"
    assert ask("mismatch", GERMAN_HEADLINE, body=ARTICLE)["reason"] == "unsupported_language"


def test_an_unrelated_body_is_caught_in_another_language(ask):
    result = ask("mismatch", "Sängerin erwartet Zwillinge und sagt Tournee ab", body=GERMAN_ARTICLE)
    assert result["verdict"] == "unrelated"


def test_a_reddit_post_that_makes_a_claim_is_judged(ask):
    assert ask("mismatch", HEADLINE, body=ARTICLE, site="reddit")["verdict"] == "supported"


def test_a_quotation_keeps_its_opening_mark():
    body = 'He spoke up. "It is bad, he said. Then he left the room. "We go on," she said.'
    assert body[slice(*list(sentence_spans(body, "en"))[-1])] == '"We go on," she said.'


@given(
    st.lists(st.sampled_from([*PARAGRAPHS, "\n", "\r\n", " ", '"', "é😀", "x" * 500, "…"])).map(
        "".join
    )
)
def test_sentences_are_in_order_and_never_overlap(body):
    bounds = [bound for span in sentence_spans(body, "en") for bound in span]
    assert [0, *bounds, len(body)] == sorted([0, *bounds, len(body)])
