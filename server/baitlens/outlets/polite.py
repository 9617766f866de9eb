"""Fetches as a guest: by each site's robots.txt, one request at a time, and slowly."""

import threading
import time
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from urllib.parse import urljoin, urlsplit

from protego import Protego

from baitlens.fetch.download import MOST_REDIRECTS, FetchFailure, Reply, download_once
from baitlens.outlets.addresses import is_web_address

_AGENT = "Baitlens"
_LONGEST_DELAY = 60
_SLOW_DOWN = {429, 503}


class NotNow(FetchFailure):
    """The site wants no more requests in this run, so none was made."""

    def __init__(self, detail: str) -> None:
        super().__init__("fetch_failed", detail)


@dataclass
class _Host:
    turn: threading.Lock = field(default_factory=threading.Lock)
    robots: dict[str, Protego | FetchFailure] = field(default_factory=dict)  # by origin
    delay: float = 0
    last_request: float | None = None
    is_resting: bool = False


class PoliteFetcher:
    def __init__(self, private_hosts: Collection[str], delay: float) -> None:
        self._private_hosts, self._delay = private_hosts, delay
        self._hosts: dict[str | None, _Host] = defaultdict(_Host)
        self._lock = threading.Lock()
        self.stopped = threading.Event()

    def get(self, url: str, headers: Mapping[str, str], crawling: bool) -> Reply:
        """Follows redirects. Unless `crawling`, the user named the address, as with a feed."""
        for _ in range(MOST_REDIRECTS + 1):
            if not is_web_address(url):
                raise FetchFailure("fetch_blocked")
            if crawling and not self._robots(url).can_fetch(url, _AGENT):
                raise FetchFailure("fetch_blocked", "The site's robots.txt forbids it.")
            reply = self._in_turn(url, headers)
            if not reply.location:
                return reply
            url = reply.location
        raise FetchFailure("fetch_failed", "The page redirects too many times.")

    def _host(self, url: str) -> _Host:
        with self._lock:
            return self._hosts[urlsplit(url).hostname]

    def _in_turn(self, url: str, headers: Mapping[str, str]) -> Reply:
        host = self._host(url)
        with host.turn:
            if host.last_request is not None and not host.is_resting:
                due = host.last_request + max(self._delay, host.delay)
                self.stopped.wait(due - time.monotonic())
            if not host.is_resting and not self.stopped.is_set():
                try:
                    reply = download_once(url, self._private_hosts, headers)
                finally:
                    host.last_request = time.monotonic()
                host.is_resting = reply.status in _SLOW_DOWN
                return reply.checked() if host.is_resting else reply
        raise NotNow("The site asks for a pause; the next run goes on.")

    def _robots(self, url: str) -> Protego:
        host, address = self._host(url), urljoin(url, "/robots.txt")
        # Not under the host's lock: robots.txt may redirect to a host that waits for this one.
        if (rules := host.robots.get(address)) is None:
            rules = host.robots[address] = self._read_robots(address)
        if isinstance(rules, FetchFailure):
            raise rules
        host.delay = min(rules.crawl_delay(_AGENT) or 0, _LONGEST_DELAY)
        return rules

    def _read_robots(self, address: str) -> Protego | FetchFailure:
        try:
            reply = self.get(address, {"Accept": "text/plain"}, crawling=False)
        except FetchFailure as failure:
            return failure
        if reply.status >= 500:  # RFC 9309: an unreachable file forbids all, and a missing one none
            return FetchFailure("fetch_failed", "The site's robots.txt cannot be read.")
        return Protego.parse(reply.content.decode("utf-8-sig", "replace"))
