"""Every name is resolved by a stub, and every connection goes to this file's own server."""

import gzip
import socket
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from stories import DECIDING, HEADLINE, PARAGRAPHS

from baitlens.checker import Checker
from baitlens.errors import Refusal
from baitlens.fetch import Fetcher, download
from baitlens.fetch.guard import is_public
from baitlens.settings import Settings

TEXT = "".join(
    f"<p>{paragraph}</p>" for paragraph in [*PARAGRAPHS, "The café’s bar is open all week."]
)
PAGE = f"<html><body><nav>Home</nav><article><h1>{HEADLINE}</h1>{TEXT}</article></body></html>"
LIVE = '<body><script type="application/ld+json">{"@type": "LiveBlogPosting"}</script>'
HTML = {"Content-Type": "text/html; charset=utf-8"}
ADDRESSES = {"news.test": ["127.0.0.1"], "inner.test": ["127.0.0.1"], "127.0.0.1": ["127.0.0.1"]}


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers))
        port = self.server.server_port
        if self.path == "/drip":
            with suppress(OSError):
                self.wfile.write(b"HTTP/1.1 200 OK\r\nX-Slow: ")
                for _ in range(600):
                    self.wfile.write(b"z")
                    time.sleep(0.05)
            return
        status, headers, body = {
            "/story": (200, HTML, PAGE.encode()),
            "/latin": (
                200,
                {"Content-Type": "text/html; charset=ISO-8859-1"},
                PAGE.encode("cp1252"),
            ),
            "/zipped": (200, HTML | {"Content-Encoding": "gzip"}, gzip.compress(PAGE.encode())),
            "/live": (200, HTML, PAGE.replace("<body>", LIVE).encode()),
            "/moved": (302, {"Location": "/story", "Set-Cookie": "seen=1"}, b""),
            "/loop": (302, {"Location": "/loop"}, b""),
            "/inward": (302, {"Location": f"http://inner.test:{port}/secret"}, b""),
            "/to-file": (302, {"Location": "file:///nowhere"}, b""),
            "/bomb": (200, HTML | {"Content-Encoding": "gzip"}, self.server.bomb),
            "/unlabelled-bomb": (200, HTML, self.server.bomb),
            "/picture": (200, {"Content-Type": "image/png"}, b"png"),
            "/wall": (200, HTML, f"<html><body><p>{'We use cookies here. ' * 20}</p>".encode()),
            "/empty": (200, HTML, b"<html><body></body></html>"),
        }.get(self.path, (404, HTML, b""))
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def own_server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        server.bomb = gzip.compress(b"<p>" * download.LARGEST_PAGE, compresslevel=1)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def site(own_server, monkeypatch):
    def resolve(host, port, *_, **__):
        if host not in ADDRESSES or port != own_server.server_port:
            raise socket.gaierror
        return [
            (socket.AF_INET, socket.SOCK_STREAM, 6, "", (each, port)) for each in ADDRESSES[host]
        ]

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    own_server.requests = []
    own_server.url = f"http://news.test:{own_server.server_port}"
    return own_server


def fetch(url):
    return Fetcher(enabled=True, private_hosts=["news.test"]).article(url)


@pytest.mark.parametrize("path", ["/story", "/latin", "/zipped", "/moved"])
def test_the_article_is_extracted_without_headline_menu_or_cookies(site, path):
    article = fetch(site.url + path)
    assert article.text.split("\n\n") == [*PARAGRAPHS, "The café’s bar is open all week."]
    assert not any("Cookie" in headers for _, headers in site.requests)


@pytest.mark.parametrize(
    ("path", "reason"),
    [
        ("/inward", "fetch_blocked"),
        ("/to-file", "fetch_blocked"),
        ("/loop", "fetch_failed"),
        ("/missing", "fetch_failed"),
        ("/bomb", "fetch_too_large"),
        ("/unlabelled-bomb", "not_an_article"),
        ("/picture", "not_an_article"),
        ("/wall", "not_an_article"),
        ("/empty", "not_an_article"),
    ],
)
def test_each_failure_has_its_reason(site, path, reason):
    assert fetch(site.url + path).reason == reason
    assert "/secret" not in dict(site.requests)


def test_a_dripping_server_meets_the_deadline(site, monkeypatch):
    monkeypatch.setattr(download, "SECONDS", 0.5)
    assert fetch(f"{site.url}/drip").reason == "fetch_timeout"


@pytest.mark.parametrize(
    ("url", "reason"),
    [
        ("http://inner.test:{port}/story", "fetch_blocked"),
        ("http://127.0.0.1:{port}/story", "fetch_blocked"),
        ("http://news.test@inner.test:{port}/story", "fetch_blocked"),
        ("ftp://news.test:{port}/story", "fetch_blocked"),
        ("not an address", "fetch_failed"),
        ("http://[broken", "fetch_failed"),
        ("http://unknown.test:{port}/", "fetch_failed"),
    ],
)
def test_a_refused_address_is_never_contacted(site, url, reason):
    assert fetch(url.format(port=site.server_port)).reason == reason
    assert site.requests == []


def test_which_addresses_count_as_public():
    private = "127.0.0.1 10.0.0.1 192.168.1.1 169.254.0.1 100.64.0.1 0.0.0.0 224.0.0.1 ::1 fe80::1"
    disguised = "fc00::1 ::ffff:10.0.0.1 64:ff9b::a00:1 2002:a00:1:: ::a00:1"
    assert [each for each in f"{private} {disguised}".split() if is_public(each)] == []
    assert all(map(is_public, ["93.184.216.34", "2606:2800::1", "64:ff9b::5db8:d822"]))


def test_the_checker_fetches_only_when_asked_and_only_for_mismatch(site):
    checker = Checker(Settings(fetch_private_hosts="news.test"))
    link = {"title": HEADLINE, "site": "reddit", "subreddit": "news", "url": f"{site.url}/story"}
    unfetched = checker.check([link])["results"][0]
    assert (unfetched["mismatch"]["reason"], site.requests) == ("no_body", [])

    fetched, live = checker.check([link, link | {"url": f"{site.url}/live"}], fetch=True)["results"]
    assert fetched["mismatch"]["evidence"][0] == DECIDING
    assert fetched["engagement"] == unfetched["engagement"]
    assert live["mismatch"]["reason"] == "live_blog"

    with pytest.raises(Refusal, match="at most 20"):
        checker.check([link | {"url": f"{site.url}/{n}"} for n in range(21)], fetch=True)


def test_an_operator_can_switch_fetching_off(site):
    assert Fetcher(False, ["news.test"]).article(f"{site.url}/story").reason == "fetch_disabled"
    assert site.requests == []
