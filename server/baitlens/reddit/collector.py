"""Collects new posts through Reddit's API, and their scores once they are a day old."""

import time
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import praw
import prawcore

from baitlens import __version__
from baitlens.errors import Refusal, SetupError
from baitlens.reddit.archive import Archive
from baitlens.reddit.submission import Rejected, parse_submission
from baitlens.settings import Settings

T = TypeVar("T")
_PAGE = 100
_MOST_PAGES = 10  # Reddit lists about a thousand posts, and no more
_TRIES = 3
_LONGEST_WAIT = 120
_CLOSED = (prawcore.Forbidden, prawcore.NotFound, prawcore.Redirect, prawcore.BadRequest)


class Collector:
    def __init__(self, settings: Settings, archive: Archive) -> None:
        self._archive = archive
        credentials: dict[str, Any] = {}
        if settings.reddit_client_id and settings.reddit_client_secret:
            credentials["client_id"] = settings.reddit_client_id
            credentials["client_secret"] = settings.reddit_client_secret.get_secret_value()
        try:
            self._reddit = praw.Reddit(
                user_agent=f"script:baitlens:{__version__}", check_for_updates=False, **credentials
            )
        except praw.exceptions.MissingRequiredAttributeException:
            raise SetupError(
                "Set BAITLENS_REDDIT_CLIENT_ID and BAITLENS_REDDIT_CLIENT_SECRET."
            ) from None

    def collect(self, subreddit: str) -> bool:
        """False if Reddit does not let this subreddit be read."""
        try:
            about = self._get(f"r/{subreddit}/about/")["data"]
            description = about.get("public_description") or ""
            self._archive.describe_subreddit(subreddit, about.get("subscribers"), description)
            self._new_posts(subreddit)
            self._scores(subreddit)
        except _CLOSED:
            return False
        return True

    def _scores(self, subreddit: str) -> None:
        # Asked for by id, since a post that flopped or was removed has left the listing.
        waiting = self._archive.awaiting_scores(subreddit, time.time())
        for start in range(0, len(waiting), _PAGE):
            names = ",".join(f"t3_{post}" for post in waiting[start : start + _PAGE])
            self._store(self._get("api/info/", id=names)["data"]["children"])

    def _new_posts(self, subreddit: str) -> None:
        after = None
        for _ in range(_MOST_PAGES):
            page = self._get(f"r/{subreddit}/new", limit=_PAGE, after=after)["data"]
            self._store(page["children"])
            self._authors([child["data"] for child in page["children"]])
            if not (after := page["after"]):
                return

    def _store(self, children: Iterable[dict[str, Any]]) -> None:
        posts = []
        for child in children:
            try:
                posts.append(parse_submission(child["data"], time.time()))
            except Rejected as why:
                self._archive.tally.reject(str(why), str(child["data"].get("name")))
        self._archive.add(posts)

    def _authors(self, posts: list[dict[str, Any]]) -> None:
        known = self._archive.is_described
        ids = {
            p["author_fullname"]
            for p in posts
            if p.get("author_fullname") and not known(p["author"])
        }
        if not ids:
            return
        try:
            found = self._get("api/user_data_by_account_ids", ids=",".join(sorted(ids)))
        except _CLOSED:  # all of them are deleted or suspended
            return
        unknown = dict.fromkeys(("name", "link_karma", "comment_karma", "created_utc"))
        self._archive.describe_authors(
            unknown | each | {"seen_utc": time.time()} for each in found.values()
        )

    def _get(self, path: str, **parameters: Any) -> Any:
        return _patiently(lambda: self._reddit.request(method="GET", path=path, params=parameters))


def _patiently(request: Callable[[], T]) -> T:
    for attempt in range(1, _TRIES + 1):
        try:
            return request()
        except _CLOSED:
            raise
        except prawcore.PrawcoreException as error:
            response = getattr(error, "response", None)
            status = None if response is None else response.status_code
            if status == 401 or isinstance(error, prawcore.OAuthException):
                raise Refusal("reddit", "Reddit refused the client id or secret.") from None
            if response is None or status != 429:
                cause = f"status {status}" if status else "no connection"
                raise Refusal(
                    "reddit", f"Reddit did not answer ({cause}). Try again later."
                ) from None
            wait = response.headers.get("retry-after") or response.headers.get(
                "x-ratelimit-reset", ""
            )
            if not wait.isdigit() or int(wait) > _LONGEST_WAIT or attempt == _TRIES:
                break
            time.sleep(int(wait))
    raise Refusal("reddit", "Reddit's rate limit is reached. The next run goes on from here.")
