"""What a forecast may read of an item. No outcome, such as views or points, is among it."""

from dataclasses import dataclass

from baitlens.schema import Author, Item, NewsItem, RedditItem, YoutubeItem
from baitlens.text import clean_title

HACKER_NEWS = "news.ycombinator.com"
# What Reddit shows in place of a text after the fact: an outcome, and so not to be read.
GONE = {"[removed]", "[deleted]"}
_LONGEST_TEXT = 1_500  # the training data holds no more of a text


@dataclass(frozen=True)
class Post:
    venue: str
    title: str
    text: str | None = None
    community: str | None = None
    domain: str | None = None
    is_self: bool | None = None
    created_utc: float | None = None
    earlier_scores: tuple[float, ...] = ()
    link_karma: float | None = None
    comment_karma: float | None = None
    account_days: float | None = None
    subscribers: float | None = None
    duration_s: float | None = None
    age_days: float | None = None


def post_of(item: Item) -> Post:
    title = clean_title(item.title)
    if isinstance(item, YoutubeItem):
        return Post(
            "youtube",
            title,
            subscribers=item.subscribers or None,  # YouTube reports a hidden count as 0
            duration_s=item.duration_s or None,
            age_days=item.age_days,
        )
    if isinstance(item, RedditItem):
        return _reddit_post(item, title)
    on_hacker_news = isinstance(item, NewsItem) and _host(item.domain) == HACKER_NEWS
    return Post("hackernews" if on_hacker_news else "news", title)


def _reddit_post(item: RedditItem, title: str) -> Post:
    text, domain = (item.body or "").strip()[:_LONGEST_TEXT], _host(item.domain)
    is_self = item.is_self
    if is_self is None and (domain or text):
        is_self = not domain or domain.startswith("self.")
    author = item.author or Author()
    return Post(
        "reddit",
        title,
        text=text if text and text not in GONE else None,
        community=community_name(item.subreddit or "") or None,
        domain=None if is_self else domain,
        is_self=is_self,
        created_utc=item.created_utc,
        earlier_scores=tuple(author.recent_scores or ()),
        link_karma=author.link_karma,
        comment_karma=author.comment_karma,
        account_days=author.age_days,
    )


def community_name(subreddit: str) -> str:
    return subreddit.strip().lower().strip("/").removeprefix("r/")


def _host(domain: str | None) -> str | None:
    return (domain or "").strip().lower().removeprefix("www.") or None
