"""Every request goes to this file's own server, on the loopback address."""

import json
import os
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from stories import DECIDING, HEADLINE, PARAGRAPHS

from baitlens.fetch.download import Reply
from baitlens.outlets.addresses import article_key, is_host, outlet_of
from baitlens.outlets.feeds import feed_addresses, links_in
from baitlens.outlets.polite import PoliteFetcher

PAGE = f"<html><body><article><p>{'</p><p>'.join(PARAGRAPHS)}</p></article></body></html>"
OWN_HOST = {"BAITLENS_FETCH_PRIVATE_HOSTS": "127.0.0.1"}


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server
        site.requests.append(self.path)
        if self.path == site.held_path:
            site.is_holding.set()
            site.may_go_on.wait(120)
            return
        items = "".join(
            f"<item><title>{HEADLINE}</title><link>{link}</link><description>A summary."
            "</description><pubDate>Wed, 04 Mar 2026 09:00:00 GMT</pubDate></item>"
            for link in site.links
        )
        tag = f'"{len(site.links)}"'
        status, headers, body = {
            "/robots.txt": (200, {"Content-Type": "text/plain"}, site.robots),
            "/feed": (
                304 if self.headers["If-None-Match"] == tag else 200,
                {"ETag": tag, "Content-Type": "application/rss+xml"},
                f'<rss version="2.0"><channel>{items}</channel></rss>',
            ),
            "/short": (302, {"Location": "/a"}, ""),
            "/gone": (302, {"Location": "/"}, ""),
            "/sneaky": (302, {"Location": "/private/b"}, ""),
        }.get(self.path, (site.statuses.get(self.path, 200), {"Content-Type": "text/html"}, PAGE))
        site.sent.append(status)
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(b"" if status == 304 else body.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def site():
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        server.requests, server.sent, server.statuses, server.held_path = [], [], {}, None
        server.is_holding, server.may_go_on = threading.Event(), threading.Event()
        server.robots = "User-agent: *\nDisallow: /private/"
        server.feed = f"http://127.0.0.1:{server.server_port}/feed"
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        yield server
        server.may_go_on.set()
        server.shutdown()


@pytest.fixture
def collect(run_cli, site):
    return lambda *feeds: run_cli(
        "outlets", "collect", "--delay=0", *feeds or [site.feed], env=OWN_HOST
    )


@pytest.fixture
def stored(tmp_path):
    def rows():
        with closing(sqlite3.connect(tmp_path / "home" / "baitlens.db")) as database:
            found = database.execute("SELECT url, body, mismatch FROM articles")
            return {url.split("/", 3)[3]: tuple(rest) for url, *rest in found}

    return rows


def test_articles_accumulate_without_doubles(site, collect, stored):
    site.links = ["/a", "/a?utm_source=rss#top", "/short"]
    assert "New articles: 1." in collect().output
    assert DECIDING in stored()["a"][0]
    site.sent.clear()
    assert "New articles: 0." in collect().output
    assert site.sent == [304]
    site.links.append("/b")
    collect()
    assert sorted(stored()) == ["a", "b"]


def test_failures_are_listed_and_no_summary_stands_in(site, collect, stored):
    site.links, site.statuses = ["/private/a", "/sneaky", "/down"], {"/down": 500}
    listed = collect(site.feed, site.feed.replace("feed", "page")).output
    assert listed.count("robots.txt forbids it") == 2
    assert "/down: The site answered with status 500" in listed
    assert "/page: This address is not an RSS or Atom feed" in listed
    assert not [path for path in site.requests if "private" in path]
    assert set(stored().values()) == {(None, None)}
    site.statuses.clear()
    assert "Failed: 0 articles" in collect().output
    assert (len(stored()), stored()["down"][1]) == (3, 0)


def test_a_site_that_asks_for_a_pause_gets_one(site, collect, stored):
    site.links, site.statuses = ["/a", "/b", "/c"], {"/a": 429}
    collect()
    assert (site.requests, stored()) == (["/feed", "/robots.txt", "/a"], {"a": (None, None)})
    collect()
    assert sorted(stored()) == ["a", "b", "c"]


def test_a_front_page_is_not_taken_for_the_article(site, collect, stored):
    site.links = ["/gone"]
    assert "leads to a front page" in collect().output
    assert stored() == {"gone": (None, None)}


def test_requests_to_one_host_wait_as_robots_txt_asks(site, monkeypatch):
    site.links, site.robots, waits = [], "User-agent: *\nCrawl-delay: 30", []
    fetcher = PoliteFetcher(["127.0.0.1"], 2)
    monkeypatch.setattr(fetcher.stopped, "wait", waits.append)
    with monkeypatch.context() as patch:
        patch.setattr(time, "monotonic", lambda: 100.0)
        fetcher.get(site.feed, {}, crawling=False)
        fetcher.get(site.feed.replace("feed", "a"), {}, crawling=True)
    assert waits == [2, 30]


def test_a_private_host_is_not_fetched_unless_named(site, run_cli):
    run = run_cli("outlets", "collect", site.feed)
    assert (run.exit_code, site.requests) == (1, [])


def test_a_killed_run_loses_nothing(site, collect, stored):
    site.links, site.held_path = ["/a", "/b", "/c"], "/b"
    command = [sys.executable, "-m", "baitlens", "outlets", "collect", "--delay=0", site.feed]
    with subprocess.Popen(command, env=os.environ | OWN_HOST) as first:
        assert site.is_holding.wait(120)
        assert "still collecting" in collect().output
        first.kill()
    site.held_path = None
    collect()
    assert sorted(stored()) == ["a", "b", "c"]
    assert site.requests.count("/a") == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "# Café\r\n\r\nhttps://a.example/rss?x=1&y=2  # news\r\n",
        '<opml><outline text="Café & bar"><outline xmlUrl="https://a.example/rss?x=1&amp;y=2"/>',
    ],
)
def test_lists_of_feeds_are_read_as_saved(tmp_path, text, encoding):
    (tmp_path / "feeds").write_bytes(text.encode(encoding))
    assert feed_addresses(str(tmp_path / "feeds")) == ["https://a.example/rss?x=1&y=2"]


def test_real_feeds_give_their_titles_and_links(shared_dir):
    paths = list((shared_dir / "pages" / "feeds").glob("*.xml"))
    assert paths
    for path in paths:
        expected = json.loads(path.with_suffix(".expected.json").read_bytes())
        links = list(links_in(Reply(expected["url"], 200, {}, None, path.read_bytes())))
        items = [(item["url"], " ".join(item["title"].split())) for item in expected["items"]]
        assert [link[:2] for link in links] == items, path.name


def test_outlets_are_registrable_domains():
    for address, outlet in {
        "https://news.bbc.co.uk/a": "bbc.co.uk",
        "https://web.archive.org/web/2020/https://WWW.BBC.co.uk/a": "bbc.co.uk",
        "a.blogspot.com": "a.blogspot.com",
        "www.desk.test": "desk.test",
    }.items():
        assert outlet_of(address) == outlet
    assert not any(map(is_host, ["BBC", "N.Y. Post"]))


@pytest.mark.parametrize("ending", ["?id=", "?ref=", "#/story/"])
def test_different_articles_keep_different_keys(ending):
    assert len({article_key(f"https://a.example/{ending}{n}") for n in (1, 2)}) == 2
