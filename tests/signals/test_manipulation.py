import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st
from stories import ARTICLE, CHARGED, GERMAN_ARTICLE, HEADLINE, PARAGRAPHS, RANT

from baitlens.signals.manipulation.own_words import without_quotations

UKRAINIAN = {
    "Міська рада у вівторок ухвалила новий розклад автобусів, який діятиме з 1 грудня.": False,
    "Ці продажні зрадники й покидьки нищать нашу країну, і скоро нас усіх чекає катастрофа!": True,
    "Городской совет во вторник утвердил новое расписание автобусов на зиму.": False,
    "Эти продажные предатели и мерзавцы уничтожают страну, и скоро нас всех ждёт катастрофа!": True,
}


@pytest.fixture
def judge(checker):
    def result(body, title=HEADLINE):
        answer = checker.check([{"title": title, "body": body}], ["manipulation"])
        return answer["results"][0]["manipulation"]

    return result


def test_a_plain_report_passes(judge):
    assert (judge(ARTICLE)["flagged"], judge(ARTICLE)["evidence"]) == (False, [])


def test_a_rant_is_flagged_with_its_own_sentences(judge):
    result = judge("\n\n".join([PARAGRAPHS[0], RANT, PARAGRAPHS[2]]))
    assert result["flagged"]
    assert result["evidence"]
    assert all(sentence in RANT for sentence in result["evidence"])


def test_without_a_body_the_title_is_judged(judge):
    assert judge(None, CHARGED)["evidence"] == [CHARGED]
    assert not judge(None)["flagged"]


def test_bad_argument_is_told_from_strong_feeling(judge):
    dilemma = judge("Everyone believes it, so it must be true.")
    praise = judge("The dazzling, magnificent heroes delivered a breathtaking, glorious triumph.")
    assert dilemma["argument"] > 0.5 > praise["argument"]
    assert praise["emotional"] > 0.5


@pytest.mark.parametrize("text", UKRAINIAN)
def test_ukrainian_and_russian_are_judged(judge, text):
    assert judge(text)["flagged"] == UKRAINIAN[text]


@pytest.mark.parametrize(
    "speech",
    [
        *(f"{first}{RANT}{last} a driver said." for first, last in ["“”", '""', "«»", "‘’", "„“"]),
        *(
            f"{a}{RANT}{b} he said."
            for a, b in [("&quot;",) * 2, ("&ldquo;", "&rdquo;"), ("``", "''")]
        ),
        textwrap.fill(f'"{RANT}" a driver said.'),
        f"“{RANT}” he said.".replace("vile", "“vile”"),
        f'"{RANT}" he said.'.replace("vile", '"vile"'),
        f'"{RANT}\n"{CHARGED}" he said.',
        f"> {RANT}",
        f'" {RANT} ", he said.',
    ],
    ids=range(14),
)
def test_quoted_speech_is_not_blamed_on_the_outlet(judge, speech):
    quoted = f"{PARAGRAPHS[0]}\n\n{speech}\n\n{PARAGRAPHS[2]}"
    assert (judge(quoted)["flagged"], judge(quoted)["evidence"]) == (False, [])


@pytest.mark.parametrize(
    "text", ["The {} met on Tuesday, and {} spoke.", "The vile {} cheer as {} lies."]
)
def test_swapping_sides_moves_nothing(judge, text):
    sides = [("Democrats", "Joe Biden"), ("Republicans", "Trump"), ("Tories", "Keir Starmer")]
    assert len({judge(text.format(*side))["score"] for side in sides}) == 1


def test_the_end_of_a_long_article_is_read(judge):
    evidence = judge("\n\n".join([ARTICLE] * 60 + [RANT] * 3))["evidence"]
    assert evidence[0] in RANT
    assert len(set(evidence)) == len(evidence)


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (GERMAN_ARTICLE, "unsupported_language"),
        ("市议会周二批准了新的冬季公交时刻表。", "unsupported_language"),
        (f"“{RANT}”", "too_short"),
        ("12 345 678 900", "too_short"),
    ],
)
def test_it_says_when_it_cannot_judge(judge, body, reason):
    assert judge(body)["reason"] == reason


def test_apostrophes_and_inches_open_no_quotation():
    text = """The '90s weren't the voters' best years, nor was the 12" record's rise."""
    assert without_quotations("It's the mayor's plan, and the voters' bill.").count("  ") == 0
    assert "record's rise" in without_quotations(text)


def test_the_writers_words_between_two_quotations_stay():
    own = "he said, and the vile crowd went home."
    assert own in without_quotations(f'" We will not give up ", {own}\n" Nor will we, ever ".')


@given(st.text(st.sampled_from(list("ab \n'\"“”«»‘’„"))))
def test_blanking_keeps_every_offset(text):
    blanked = without_quotations(text)
    assert all(own in (" ", before) for own, before in zip(blanked, text, strict=True))
