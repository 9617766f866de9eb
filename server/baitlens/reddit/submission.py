"""A Reddit post as the API and the dumps describe it."""

import html
from typing import Annotated, Any

from pydantic import AfterValidator, AliasChoices, AliasPath, BaseModel, Field, ValidationError

from baitlens.schema import LONGEST_BODY, LONGEST_TITLE
from baitlens.signals.engagement.post import community_name
from baitlens.times import DAY

Time = Annotated[float, Field(gt=1e9, lt=1e10)]
Name = Annotated[str, Field(min_length=1, max_length=255)]
Count = Annotated[int, Field(gt=-(10**12), lt=10**12)]
# Arctic Shift reads a post again after a day and a half, and keeps that score.
_WHEN_READ = AliasChoices(AliasPath("_meta", "retrieved_2nd_on"), "retrieved_utc", "retrieved_on")


class Rejected(Exception):
    """Why a row is left out. The message holds nothing of the row, so that rows can be counted."""


class Submission(BaseModel):
    id: Annotated[Name, AfterValidator(lambda text: text.removeprefix("t3_"))]
    subreddit: Annotated[Name, AfterValidator(community_name)]
    title: Annotated[str, Field(max_length=LONGEST_TITLE, pattern=r"\S")]
    selftext: (
        Annotated[str, Field(max_length=LONGEST_BODY), AfterValidator(html.unescape)] | None
    ) = None
    is_self: bool | None = None
    domain: Annotated[str, Field(max_length=255)] | None = None
    created_utc: Time
    author: Annotated[str, Field(max_length=255)] | None = None
    score: Count
    upvote_ratio: Annotated[float, Field(ge=0, le=1)] | None = None
    subreddit_subscribers: Count | None = None
    read_utc: Time | None = Field(None, validation_alias=_WHEN_READ)

    @property
    def is_settled(self) -> bool:
        """Whether the score was read late enough to be near its final value."""
        return self.read_utc is not None and self.read_utc >= self.created_utc + DAY


def parse_submission(raw: Any, read_utc: float) -> Submission:
    """`read_utc` is when the score was read, for a row that does not say."""
    if not isinstance(raw, dict):
        raise Rejected("not a JSON object")
    if "title" not in raw and "body" in raw:
        raise Rejected("a comment, not a post")
    if raw.get("promoted"):
        raise Rejected("an advertisement")
    try:
        post = Submission.model_validate(raw)
    except ValidationError as error:
        fault = error.errors()[0]
        if fault["loc"] == ("created_utc",):
            raise Rejected("created_utc: Should be a time in seconds since 1970") from None
        raise Rejected(f"{'.'.join(map(str, fault['loc'][:1]))}: {fault['msg']}") from None
    post.read_utc = post.read_utc or read_utc
    return post
