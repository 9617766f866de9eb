"""Downloads one page through the guard, with caps on time, redirects and size."""

import http.client
import socket
import ssl
from collections.abc import Collection
from email.message import Message
from typing import NamedTuple
from urllib.parse import urljoin

from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.exceptions import HTTPError
from urllib3.response import HTTPResponse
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


def download_page(url: str, private_hosts: Collection[str]) -> Page:
    with Guard(private_hosts, SECONDS) as guard:
        try:
            page = _follow(url.strip(), guard)
        except PrivateAddress:
            raise FetchFailure("fetch_blocked") from None
        except (OSError, HTTPError, http.client.HTTPException, ValueError) as error:
            if guard.expired or isinstance(error, TimeoutError):
                raise FetchFailure("fetch_timeout") from None
            raise FetchFailure("fetch_failed", _cause(error)) from None
        if guard.expired:
            raise FetchFailure("fetch_timeout")
        return page


def _follow(url: str, guard: Guard) -> Page:
    for _ in range(MOST_REDIRECTS + 1):
        parts = parse_url(url)
        if parts.scheme not in _CONNECTIONS or not parts.host:
            raise FetchFailure("fetch_blocked")
        connection = _connection(parts.scheme, parts.host.strip("[]"), parts.port, guard)
        try:
            connection.request("GET", parts.request_uri, headers=_HEADERS, preload_content=False)
            with connection.getresponse() as response:
                if not (location := response.get_redirect_location()):
                    return _page(response)
        finally:
            connection.close()
        url = urljoin(url, location)
    raise FetchFailure("fetch_failed", "The page redirects too many times.")


def _connection(scheme: str, host: str, port: int | None, guard: Guard) -> HTTPConnection:
    class Guarded(_CONNECTIONS[scheme]):  # type: ignore[valid-type, misc]
        def _new_conn(self) -> socket.socket:
            return guard.connect(self.host, self.port)

    return Guarded(host, port, timeout=None)


def _page(response: HTTPResponse) -> Page:
    if response.status != http.HTTPStatus.OK:
        raise FetchFailure("fetch_failed", f"The site answered with status {response.status}.")
    headers = Message()
    headers["Content-Type"] = response.headers.get("Content-Type", "text/html")
    if headers.get_content_type() not in _PAGE_TYPES:
        raise FetchFailure("not_an_article", "This address is not a web page.")
    content = response.read(LARGEST_PAGE + 1)
    if len(content) > LARGEST_PAGE:
        raise FetchFailure("fetch_too_large")
    return Page(content, headers.get_content_charset())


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
