"""Reads lists of feeds, and the links in a feed."""

import calendar
import html
import io
import re
import time
from collections.abc import Iterator
from html.parser import HTMLParser
from pathlib import Path

import feedparser

from baitlens.batch.read_text import encoding_of
from baitlens.errors import Refusal
from baitlens.fetch.download import LARGEST_PAGE, FetchFailure, Reply
from baitlens.outlets.addresses import is_web_address
from baitlens.outlets.store import Link
from baitlens.schema import LONGEST_TITLE


class _Outlines(HTMLParser):
    """Exported OPML is often not well-formed, which an HTML parser forgives."""

    def __init__(self) -> None:
        super().__init__()
        self.feeds: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if address := dict(attrs).get("xmlurl"):
            self.feeds.append(address)


def feed_addresses(given: str) -> list[str]:
    """From an address, an OPML file, or a file with an address a line."""
    if is_web_address(given):
        return [given]
    if not (path := Path(given)).is_file():
        raise Refusal("no_feed", f"{given} is neither a file nor an address that starts with http.")
    if path.stat().st_size > LARGEST_PAGE:
        raise Refusal("no_feed", f"{given} is over {LARGEST_PAGE // 2**20} MB.")
    text = path.read_text(encoding_of(path) or "utf-8", "replace")
    if text.lstrip().startswith("<"):
        (outlines := _Outlines()).feed(text)
        found = [address.strip() for address in outlines.feeds]
    else:
        found = [words[0] for line in text.splitlines() if (words := line.split())]
    if not (found := [address for address in found if not address.startswith("#")]):
        raise Refusal("no_feed", f"{given} lists no feeds. Give OPML, or an address a line.")
    return found


def links_in(reply: Reply) -> Iterator[Link]:
    """Only titles and addresses are taken: what a feed holds of the text is a summary."""
    headers = {"content-type": reply.headers.get("Content-Type", ""), "content-location": reply.url}
    feed = feedparser.parse(io.BytesIO(reply.content), response_headers=headers)
    if not feed.get("version"):
        raise FetchFailure("fetch_failed", "This address is not an RSS or Atom feed.")
    for entry in feed.entries:
        title = entry.get("title", "")
        if "html" in entry.get("title_detail", {}).get("type", ""):
            title = html.unescape(re.sub(r"</?[a-z][^<>]*>", "", title))
        stated = entry.get("published_parsed") or dict(entry).get("updated_parsed")
        published = min(calendar.timegm(stated), time.time()) if stated else time.time()
        if title.strip() and is_web_address(url := entry.get("link", "").strip()):
            yield Link(url, " ".join(title.split())[:LONGEST_TITLE], max(published, 0))
