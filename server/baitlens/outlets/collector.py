"""One run of `baitlens outlets collect`."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import TypeVar
from urllib.parse import urlsplit

from baitlens.checker import Checker
from baitlens.fetch.download import FetchFailure, page_of
from baitlens.fetch.extract import Article, extract_article
from baitlens.outlets.addresses import article_key, is_detour, is_web_address, outlet_of
from baitlens.outlets.choices import RANKED_SIGNALS
from baitlens.outlets.feeds import links_in
from baitlens.outlets.polite import NotNow, PoliteFetcher
from baitlens.outlets.store import Link, Store, Story
from baitlens.outlets.topics import Topics
from baitlens.settings import Settings
from baitlens.signals.base import skipped

T = TypeVar("T")
R = TypeVar("R")
_HOSTS_AT_ONCE = 8
_FEED_TYPES = "application/atom+xml,application/rss+xml,application/xml,*/*"
_VALIDATORS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}
_MAY_PASS = {"fetch_failed", "fetch_timeout"}


class Collector:
    def __init__(
        self, settings: Settings, store: Store, delay: float, on_failure: Callable[[str, str], None]
    ) -> None:
        self._store, self._on_failure = store, on_failure
        self._fetcher = PoliteFetcher(settings.fetch_private_hosts, delay)
        self._checker = Checker(settings, RANKED_SIGNALS)
        self._topics = Topics(self._checker.models.folder("topics"))
        self.tally: Counter[str] = Counter()

    def collect(self, feeds: Sequence[str]) -> None:
        """Links are stored before any is fetched, so that a killed run loses none."""
        asked = {feed: self._store.validators(feed) | {"Accept": _FEED_TYPES} for feed in feeds}
        for feed, reply in self._each(feeds, str, lambda url: self._feed(url, asked[url])):
            if isinstance(reply, FetchFailure):
                self._failed("failed feeds", feed, reply)
            elif reply:
                with self._store.database:
                    self._store.announce(feed, *reply)
        for link, found in self._each(self._store.waiting(), lambda link: link.url, self._article):
            url, article = (link.url, found) if isinstance(found, FetchFailure) else found
            if isinstance(article, FetchFailure):
                self._failed("failed articles", link.url, article)
            if not isinstance(article, NotNow):
                self._keep(link, url, article)

    def _feed(self, url: str, headers: dict[str, str]) -> tuple[dict[str, str], list[Link]] | None:
        reply = self._fetcher.get(url, headers, crawling=False)
        if reply.status == 304:
            return None
        sent = {ask: reply.headers[own] for own, ask in _VALIDATORS.items() if own in reply.headers}
        return sent, list(links_in(reply.checked()))

    def _article(self, link: Link) -> tuple[str, Article | FetchFailure]:
        """Where the link leads, which names the outlet, and what was found there."""
        reply = self._fetcher.get(link.url, {}, crawling=True)
        if is_detour(link.url, reply.url):
            raise FetchFailure("not_an_article", "It leads to a front page or a sign-in.")
        try:
            return reply.url, extract_article(page_of(reply))
        except FetchFailure as failure:
            return reply.url, failure

    def _keep(self, link: Link, url: str, found: Article | FetchFailure) -> None:
        """An article that cannot be had still counts by its title."""
        body, kind = (None, None) if isinstance(found, FetchFailure) else found
        story = Story(article_key(url), outlet_of(url), link.title, url, link.published, body)
        item = {"title": link.title, "body": body, "page_kind": kind}
        answer = None if self._store.holds(story) else self._checker.check([item])
        with self._store.database:
            self._store.attempted(
                link, isinstance(found, FetchFailure) and found.reason in _MAY_PASS
            )
            if story.key != article_key(link.url):
                self._store.forget_title(article_key(link.url))
            if answer and "error" not in (result := answer["results"][0]):
                self._store.add(story, self._topics.of(link.title, body), result, answer["models"])
                self.tally["articles"] += body is not None

    def _failed(self, kind: str, url: str, failure: FetchFailure) -> None:
        self.tally[kind] += 1
        self._on_failure(url, skipped(failure.reason, failure.detail)["message"])

    def _each(
        self, jobs: Sequence[T], address: Callable[[T], str], work: Callable[[T], R]
    ) -> Iterator[tuple[T, R | FetchFailure]]:
        """One job at a time for each host, and several hosts side by side."""
        by_host: dict[str | None, deque[T]] = defaultdict(deque)
        for job in jobs:
            url = address(job)
            by_host[urlsplit(url).hostname if is_web_address(url) else ""].append(job)
        idle = deque(by_host.values())
        running: dict[Future[R], deque[T]] = {}
        with ThreadPoolExecutor(_HOSTS_AT_ONCE) as pool:
            try:
                while idle or running:
                    while idle and len(running) < _HOSTS_AT_ONCE:
                        queue = idle.popleft()
                        running[pool.submit(work, queue[0])] = queue
                    for future in wait(running, return_when=FIRST_COMPLETED).done:
                        queue = running.pop(future)
                        yield queue.popleft(), _outcome(future)
                        idle.extend([queue] if queue else [])
            except BaseException:
                self._fetcher.stopped.set()
                raise


def _outcome(future: Future[R]) -> R | FetchFailure:
    try:
        return future.result()
    except FetchFailure as failure:
        return failure
    except Exception as error:  # one odd page must not stop every later run
        return FetchFailure("fetch_failed", f"Reading it failed with {type(error).__name__}.")
