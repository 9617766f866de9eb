"""Finds the article in a downloaded page."""

import re
from contextlib import suppress
from typing import Literal, NamedTuple

from baitlens.fetch.download import FetchFailure, Page
from baitlens.schema import LONGEST_BODY

_LIVE_BLOG = (
    '//script[@type="application/ld+json"][contains(., \'"LiveBlogPosting"\')]'
    ' | //*[contains(@itemtype, "LiveBlogPosting")]'
)
# Extraction slows down faster than a page grows; real articles stay far below this.
_MOST_ELEMENTS = 40_000
_AS_BROWSERS_READ = dict.fromkeys(("iso-8859-1", "latin1", "us-ascii"), "cp1252")
_DECLARES_ARTICLE = '//article | //meta[@property="og:type"][@content="article"]'
# A visitor without cookies or scripts often gets a wall in place of the article.
_WALL = re.compile(
    r"cookies|javascript|captcha|ad ?blocker|\brobot\b|you are (?:a )?human|unusual traffic", re.I
)
_STARTS_AS_MARKUP = re.compile(rb"[\xef\xbb\xbf\xff\xfe\s\0]*<")


class Article(NamedTuple):
    text: str
    kind: Literal["article", "live_blog"]


def extract_article(page: Page) -> Article:
    import trafilatura  # slow to import, and most servers never fetch

    markup: str | bytes = page.content
    charset = page.charset or ""
    with suppress(LookupError, UnicodeError):
        markup = page.content.decode(_AS_BROWSERS_READ.get(charset, charset))
    # Given a compressed file in place of markup, trafilatura would unpack it past our cap.
    tree = trafilatura.load_html(markup) if _STARTS_AS_MARKUP.match(page.content) else None
    if tree is None:
        raise FetchFailure("not_an_article")
    if tree.xpath("count(//*)") > _MOST_ELEMENTS:
        raise FetchFailure("fetch_too_large")
    kind: Literal["article", "live_blog"] = "live_blog" if tree.xpath(_LIVE_BLOG) else "article"
    headings = {" ".join(heading.text_content().split()) for heading in tree.iter("h1")}
    is_declared = bool(tree.xpath(_DECLARES_ARTICLE))
    text = trafilatura.extract(tree, include_comments=False, include_tables=False) or ""
    # The page's own headline would always seem to back itself.
    paragraphs = [line for line in text.splitlines() if line.strip() not in headings]
    if not paragraphs:
        raise FetchFailure("not_an_article")
    if not is_declared and _WALL.search(text, 0, 400):
        raise FetchFailure("not_an_article", "The site shows a consent or robot check first.")
    return Article("\n\n".join(paragraphs)[:LONGEST_BODY], kind)
