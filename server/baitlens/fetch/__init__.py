"""Fetches the article behind a link, when a user asks for it."""

import logging
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from baitlens.fetch.download import FetchFailure, download_page
from baitlens.fetch.extract import Article, extract_article

__all__ = ["Article", "FetchFailure", "Fetcher"]
log = logging.getLogger(__name__)
_AT_ONCE = 10


@dataclass(frozen=True)
class Fetcher:
    enabled: bool
    private_hosts: Collection[str]

    def articles(self, urls: Collection[str]) -> dict[str, Article | FetchFailure]:
        with ThreadPoolExecutor(_AT_ONCE) as pool:
            return dict(zip(urls, pool.map(self.article, urls), strict=True))

    def article(self, url: str) -> Article | FetchFailure:
        if not self.enabled:
            return FetchFailure("fetch_disabled")
        try:
            return extract_article(download_page(url, self.private_hosts))
        except FetchFailure as failure:
            return failure
        except Exception as error:  # one odd page must not fail the other items
            log.warning("Reading a fetched page failed with %s.", type(error).__name__)
            return FetchFailure("fetch_failed")
