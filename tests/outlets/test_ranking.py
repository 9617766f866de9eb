import csv
import io

import pytest
from scipy.stats import binomtest
from stories import BAIT

from baitlens.outlets.ranking import Share


@pytest.fixture
def outlets(run_cli, imported):
    return lambda *more: run_cli("outlets", *more, env={"BAITLENS_HOME": str(imported[0])}).output


@pytest.fixture
def ranked(outlets):
    def rows(*options):
        text = outlets("rank", "--min-items=4", "--csv=-", *options)
        return {row["outlet"]: row for row in csv.DictReader(io.StringIO(text))}

    return rows


def test_an_import_names_bad_rows_and_adds_nothing_twice(imported, outlets):
    assert "Row 11: The date 'last week'" in imported[2]
    assert "New articles: 10. Already stored: 0. Rejected: 1." in imported[2]
    assert "New articles: 0. Already stored: 10." in outlets("import", imported[1])


def test_outlets_are_ranked_with_counts_and_dates(ranked):
    rows = ranked("--by=manipulation")
    assert [(name, row["rank"]) for name, row in rows.items()] == [
        ("loud.com", "1"),
        ("calm.co.uk", "2"),
        ("'=tiny", ""),
    ]
    assert (rows["loud.com"]["manipulation_share"], rows["loud.com"]["any_flagged"]) == (
        "0.75",
        "3",
    )
    assert (rows["calm.co.uk"]["first"], rows["calm.co.uk"]["last"]) == ("2026-01-01", "2026-03-04")
    assert (rows["'=tiny"]["clickbait_judged"], rows["'=tiny"]["manipulation_judged"]) == ("1", "0")


@pytest.mark.parametrize(
    ("option", "items"),
    [
        ("--since=2026-03-04", "4"),
        ("--until=2026-01-01", "1"),
        ("--topic=sport", "1"),
        ("--without-topic=sport", "4"),
    ],
)
def test_period_and_topic_narrow_it(ranked, option, items):
    assert ranked(option)["calm.co.uk"]["items"] == items


def test_by_default_small_outlets_stay_unranked(outlets):
    assert outlets("rank").startswith("Unranked, with under 200 judged items: calm.co.uk (5)")
    assert f"clickbait: {BAIT}" in outlets("rank", "--min-items=4", "--examples")


def test_the_page_shows_the_same_and_keeps_text_as_text(client_with, imported, outlets):
    client = client_with(home=imported[0])
    page = client.get("/outlets?min_items=4").text
    assert page.index("1. loud.com") < page.index("2. calm.co.uk")
    assert "Did Next &lt;b&gt;" in page
    download = client.get("/outlets.csv?min_items=4").data.decode("utf-8-sig")
    assert download.splitlines() == outlets("rank", "--min-items=4", "-o-").splitlines()
    assert client.get("/outlets?since=May").status_code == 400


@pytest.mark.parametrize("share", [Share(0, 200), Share(7, 31), Share(5, 5)])
def test_the_interval_agrees_with_scipy(share):
    expected = binomtest(*share).proportion_ci(method="wilson")
    assert share.interval == pytest.approx(tuple(expected), abs=1e-4)
