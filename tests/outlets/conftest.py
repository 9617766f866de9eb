import gzip
import json

import pytest
from click.testing import CliRunner
from stories import ARTICLE, BAIT, HEADLINE, PARAGRAPHS, RANT

from baitlens.cli import main

MATCH = (
    "The striker scored twice in the second half as United won the cup match 3-1. The coach said "
    "that his team had played its best game of the season, and the club is top of the league."
)


def article(host, number, title=HEADLINE, body=ARTICLE, published="2026-03-04"):
    return {"title": title, "body": body, "url": f"https://{host}/{number}", "published": published}


ARTICLES = [
    *(article("news.calm.co.uk", n, body=f"{ARTICLE} It is notice {n}.") for n in range(4)),
    article("www.calm.co.uk", 4, "United win cup match", MATCH, "2026-01-01"),
    *(article("loud.com", n, f"{BAIT} <b>", f"{RANT} {PARAGRAPHS[n]}") for n in range(3)),
    article("loud.com", 3),
    {"title": BAIT, "outlet": "=tiny"},
    article("loud.com", 9, published="last week"),
]


@pytest.fixture(scope="package")
def imported(tmp_path_factory):
    """A home that holds the articles, their file, and what importing it printed."""
    home = tmp_path_factory.mktemp("outlets")
    lines = "".join(json.dumps(each) + "\n" for each in ARTICLES)
    (file := home / "articles.jsonl.gz").write_bytes(gzip.compress(lines.encode()))
    arguments, env = ["outlets", "import", str(file)], {"BAITLENS_HOME": str(home)}
    return home, file, CliRunner().invoke(main, arguments, env=env, catch_exceptions=False).output
