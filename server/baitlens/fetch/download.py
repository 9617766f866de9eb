"""Downloads one page through the guard, with caps on time, redirects and size."""

import http.client
import socket
import ssl
from collections.abc import Collection, Iterator, Mapping
from contextlib import closing, contextmanager
from email.message import Message
from typing import NamedTuple
from urllib.parse import urljoin

from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.exceptions import HTTPError
from urllib3.util import parse_url

from baitlens import __version__
from baitlens.fetch.guard import Guard, PrivateAddress

SECONDS = 10.0
MOST_REDIRECTS = 5
LARGEST_PAGE = 8 * 2**20
_CONNECTIONS = {"http": HTTPConnection, "https": HTTPSConnection}
_PAGE_TYPES = {"text/html", "application/xhtml+xml"}
_HEADERS = {
    "User-Agent": f"Mozilla/5.0 (compatible; Baitlens/{__version__})",
    "Accept": "text/html,application/xhtml+xml",
    "Accept-Encoding": "gzip, deflate",
}


class FetchFailure(Exception):
    def __init__(self, reason: str, detail: str | None = None) -> None:
        super().__init__(reason)
        self.reason, self.detail = reason, detail


class Page(NamedTuple):
    content: bytes
    charset: str | None


class Reply(NamedTuple):
    url: str
    status: int
    headers: Mapping[str, str]
    location: str | None  # where a redirect leads
    content: bytes  # empty unless the status is 200

    def checked(self) -> "Reply":
        if self.status != http.HTTPStatus.OK:
            raise FetchFailure("fetch_failed", f"The site answered with status {self.status}.")
        return self


def download_page(url: str, private_hosts: Collection[str]) -> Page:
    """One deadline holds for all redirects."""
    with _guarded(private_hosts) as guard:
        for _ in range(MOST_REDIRECTS + 1):
            reply = _request(url.strip(), guard, {})
            if not reply.location:
                return page_of(reply)
            url = reply.location
    raise FetchFailure("fetch_failed", "The page redirects too many times.")


def download_once(url: str, private_hosts: Collection[str], headers: Mapping[str, str]) -> Reply:
    """Follows no redirect. With an Accept header of its own, any type of content is read."""
    with _guarded(private_hosts) as guard:
        return _request(url, guard, headers)


def page_of(reply: Reply) -> Page:
    kind = _content_type(reply.checked().headers)
    if kind.get_content_type() not in _PAGE_TYPES:
        raise FetchFailure("not_an_article", "This address is not a web page.")
    return Page(reply.content, kind.get_content_charset())


@contextmanager
def _guarded(private_hosts: Collection[str]) -> Iterator[Guard]:
    with Guard(private_hosts, SECONDS) as guard:
        try:
            yield guard
        except PrivateAddress:
            raise FetchFailure("fetch_blocked") from None
        except (OSError, HTTPError, http.client.HTTPException, ValueError) as error:
            if guard.expired or isinstance(error, TimeoutError):
                raise FetchFailure("fetch_timeout") from None
            raise FetchFailure("fetch_failed", _cause(error)) from None
        if guard.expired:
            raise FetchFailure("fetch_timeout")


def _request(url: str, guard: Guard, headers: Mapping[str, str]) -> Reply:
    parts = parse_url(url)
    if parts.scheme not in _CONNECTIONS or not parts.host:
        raise FetchFailure("fetch_blocked")
    with closing(_connection(parts.scheme, parts.host.strip("[]"), parts.port, guard)) as own:
        own.request(
            "GET", parts.request_uri, headers={**_HEADERS, **headers}, preload_content=False
        )
        with own.getresponse() as response:
            is_page = _content_type(response.headers).get_content_type() in _PAGE_TYPES
            is_wanted = response.status == http.HTTPStatus.OK and (is_page or "Accept" in headers)
            content = response.read(LARGEST_PAGE + 1) if is_wanted else b""
    if len(content) > LARGEST_PAGE:
        raise FetchFailure("fetch_too_large")
    location = urljoin(url, target) if (target := response.get_redirect_location()) else None
    return Reply(url, response.status, response.headers, location, content)


def _connection(scheme: str, host: str, port: int | None, guard: Guard) -> HTTPConnection:
    class Guarded(_CONNECTIONS[scheme]):  # type: ignore[valid-type, misc]
        def _new_conn(self) -> socket.socket:
            return guard.connect(self.host, self.port)

    return Guarded(host, port, timeout=None)


def _content_type(headers: Mapping[str, str]) -> Message:
    parsed = Message()
    parsed["Content-Type"] = headers.get("Content-Type", "text/html")
    return parsed


def _cause(error: Exception) -> str | None:
    if isinstance(error, socket.gaierror):
        return "The site's name could not be found."
    if isinstance(error, ssl.SSLCertVerificationError):
        return "The site's certificate is not valid."
    if isinstance(error, ConnectionRefusedError):
        return "The site refused the connection."
    if isinstance(error, ValueError):
        return "The address is not valid."
    return None
