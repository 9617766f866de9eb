"""Stands for Reddit's JSON replies in a page."""

import json
from urllib.parse import urlsplit

from local_site import Reply
from playwright.sync_api import Page, Request, Route

ABOUT = Reply({"kind": "t2", "data": {"name": "Sea_Dog", "link_karma": 12}})
START = 1_772_614_800


def listing(posts: list[dict]) -> Reply:
    children = [{"kind": "t3" if "title" in post else "t1", "data": post} for post in posts]
    return Reply({"kind": "Listing", "data": {"children": children}})


def comments(texts: list[str], gap_s: int = 0) -> list[dict]:
    """At even gaps if one is given, or else at a person's uneven ones."""
    return [
        {"author": "Sea_Dog", "body": text, "created_utc": START - age * (gap_s or 9_137 * age)}
        for age, text in enumerate(texts)
    ]


PERSON = comments(
    [
        "We had the same trouble with our jib last summer, turned out to be a worn sheave.",
        "lol no way, my dad would have sunk it twice by then",
        "Honestly I'd wait for the tide. Not worth scraping the keel to save an hour.",
        "Thanks! I'll give that a go on Saturday if the rain holds off.",
        "Is that the one by the old lighthouse? I think I had lunch there years ago.",
        "Ugh, sorry that happened. Did the insurance end up paying anything?",
    ]
)


class RedditApi:
    def __init__(self, page: Page, overview: Reply, about: Reply = ABOUT):
        self.about, self.overview = about, overview
        self.asked: list[Request] = []
        page.route("**/user/*/*.json*", self._answer)

    @property
    def paths(self) -> list[str]:
        return [urlsplit(request.url).path for request in self.asked]

    def _answer(self, route: Route) -> None:
        self.asked.append(route.request)
        reply = self.about if route.request.url.endswith("/about.json") else self.overview
        is_page = isinstance(reply.content, str)
        route.fulfill(
            status=reply.status,
            headers={"content-type": "text/html" if is_page else "application/json"}
            | reply.headers,
            body=reply.content if is_page else json.dumps(reply.content),
        )
