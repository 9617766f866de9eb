"""What an account check takes and answers, with its limits."""

from typing import Annotated, Any, Literal

from pydantic import Field, StrictBool

from baitlens.schema import MOST_ITEMS, Count, ItemId, Name, Points, Strict
from baitlens.signals.base import Documented, Judged, Share

MOST_POSTS = 1_000
LONGEST_POST = 50_000
Text = Annotated[str, Field(max_length=LONGEST_POST)]


class Post(Strict):
    text: Text | None = None
    created: Annotated[float, Field(ge=0, le=1e10)] | None = None
    """Seconds since 1970."""
    community: Name | None = None
    domain: Name | None = None
    """What a Reddit submission links to."""
    score: Points | None = None
    topic: Text | None = None
    is_repost: StrictBool | None = None
    repost_topic: Text | None = None
    pictures: Count | None = None
    video_plays: Count | None = None
    reposts: Count | None = None
    comments: Count | None = None


class Profile(Strict):
    """Weibo's fields. A Reddit account is judged by its posts alone."""

    follow_count: Count | None = None
    followers_count: Count | None = None
    statuses_count: Count | None = None
    interact: Count | None = None
    mbrank: Points | None = None
    mbtype: Points | None = None
    urank: Points | None = None
    verified: Points | StrictBool | None = None
    verified_type: Points | None = None
    verified_type_ext: Points | None = None


class Account(Strict):
    id: ItemId | None = None
    platform: Literal["reddit", "weibo"]
    profile: Profile | None = None
    posts: Annotated[list[Post], Field(max_length=MOST_POSTS)] | None = None
    """Newest first."""


class AccountsRequest(Strict):
    # Accounts are validated one by one, so that a bad one fails alone.
    accounts: Annotated[list[Any], Field(max_length=MOST_ITEMS)]


class Fact(Documented):
    kind: Literal[
        "declared", "repeats", "one_domain", "rhythm", "burst", "reposts", "model", "read"
    ]
    text: str


class BotResult(Judged):
    """The score is how much the account resembles known bots."""

    flagged: bool
    declared: bool
    """Whether its posts say that it is a bot."""
    reasons: list[Fact]
    """What can be verified in its history. The last says how much was read."""
    false_alarm_rate: Share | None = None
    """The share of people's accounts that were flagged in the model's test."""
