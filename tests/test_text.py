import pytest
from hypothesis import given
from hypothesis import strategies as st

from baitlens.language import language_of
from baitlens.text import clean_title


@pytest.mark.parametrize(
    "typed",
    [
        "Mayor says ‘no’ to tolls & fees",
        "  Mayor  says 'no'\u00a0to tolls &amp; fees\n",
        "Mayor says 'no' to tolls & fees - BBC News",
        "Mayor says 'no' to tolls & fees | Politics | The Guardian",
        "Mayor says 'no' to tolls & fees – example.com",
        "Mayor says 'no' to tolls & fees - POLITICO",
        "Mayor says 'no' to tolls & fees | USA TODAY",
        "Mayor says 'no' to tolls & fees - DER SPIEGEL",
        "Mayor says 'no' to tolls & fees | Men’s Health",
        "Mayor says 'no' to tolls & fees - 9to5Mac",
        "Mayor says 'no' to tolls & fees | 朝日新聞",
        "Mayor says 'no' to tolls & fees https://example.com/a",
        "Mayor says 'no' to ｔｏｌｌｓ & fees\u200b",
    ],
)
def test_variants_of_a_title_become_one(typed):
    assert clean_title(typed) == "Mayor says 'no' to tolls & fees"


@pytest.mark.parametrize(
    "title",
    [
        "He opened the box - And Then This Happened",
        "I tried a cold bath - GONE WRONG",
        "He read her the letter - She Cried",
        "Man eats only kale | Doctors Are Stunned",
        "Claim that kale cures colds - Debunked",
        "Is kale good for you - The Surprising Answer",
        "Nina Simone - Feeling Good",
        "Prices rise again - but wages do too",
    ],
)
def test_an_ending_that_is_part_of_the_message_stays(title):
    assert clean_title(title) == title


@given(st.text())
def test_any_text_can_be_asked_for_its_language(text):
    assert language_of(text) != "un"
