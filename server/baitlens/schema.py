"""What a check takes, with its limits."""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from baitlens.errors import Refusal

MOST_ITEMS = 1_000
MOST_FETCHES = 20
LONGEST_TITLE = 1_000
LONGEST_BODY = 500_000
LARGEST_REQUEST = 32 * 2**20

Checked = TypeVar("Checked", bound=BaseModel)
Count = Annotated[float, Field(ge=0, le=1e13)]
Points = Annotated[float, Field(ge=-1e13, le=1e13)]
Name = Annotated[str, Field(max_length=255)]
ItemId = Annotated[str, Field(max_length=2_000)] | Annotated[int, Field(gt=-(2**63), lt=2**63)]


class Strict(BaseModel):
    model_config = ConfigDict(strict=True, allow_inf_nan=False, use_attribute_docstrings=True)


class Item(Strict):
    id: ItemId | None = None
    title: Annotated[str, Field(max_length=LONGEST_TITLE, pattern=r"\S")]
    body: Annotated[str, Field(max_length=LONGEST_BODY)] | None = None
    url: Annotated[str, Field(max_length=8_000)] | None = None
    page_kind: Literal["article", "live_blog"] | None = None


class NewsItem(Item):
    site: Literal["news"] | None = None
    domain: Name | None = None


class YoutubeItem(Item):
    site: Literal["youtube"]
    views: Count | None = None
    likes: Count | None = None
    dislikes: Count | None = None
    comments: Count | None = None
    subscribers: Count | None = None
    duration_s: Count | None = None
    age_days: Count | None = None


class Author(Strict):
    link_karma: Points | None = None
    comment_karma: Points | None = None
    age_days: Count | None = None
    recent_scores: Annotated[list[Points], Field(max_length=1_000)] | None = None


class RedditItem(Item):
    site: Literal["reddit"]
    subreddit: Name | None = None
    domain: Name | None = None
    is_self: bool | None = None
    created_utc: Annotated[float, Field(ge=0, le=1e10)] | None = None
    subscribers: Count | None = None
    author: Author | None = None


SITES: dict[str, type[Item]] = {"news": NewsItem, "youtube": YoutubeItem, "reddit": RedditItem}
_ITEM_ID: TypeAdapter[str | int] = TypeAdapter(ItemId, config=ConfigDict(strict=True))


class CheckRequest(Strict):
    # Items are validated one by one, so that a bad one fails alone.
    items: Annotated[list[Any], Field(max_length=MOST_ITEMS)]
    signals: Annotated[list[Name], Field(min_length=1, max_length=20)] | None = None
    """By default, all."""
    explain: bool | None = None
    """Add reasons, which cost far more than the score."""
    fetch: bool | None = None
    """Fetch the url of items that have no body."""


def parse_request(raw: object) -> CheckRequest:
    if not isinstance(raw, dict):
        raise Refusal("invalid_request", 'Send a JSON object such as {"items": [{"title": "…"}]}.')
    return validated(CheckRequest, raw, "invalid_request")


def parse_item(raw: object) -> Item:
    if not isinstance(raw, dict):
        raise Refusal("invalid_item", 'An item is a JSON object such as {"title": "…"}.')
    site = "news" if raw.get("site") is None else raw["site"]
    if not isinstance(site, str) or site not in SITES:
        raise Refusal("invalid_item", f"site: Choose one of {', '.join(SITES)}.", "site")
    return validated(SITES[site], raw, "invalid_item")


def validated(model: type[Checked], raw: object, code: str) -> Checked:
    try:
        return model.model_validate(raw)
    except ValidationError as error:
        raise _refusal(error, code) from None


def id_of(raw: object) -> str | int | None:
    """The id of an item that was refused, where it has a usable one."""
    try:
        return _ITEM_ID.validate_python(raw.get("id") if isinstance(raw, dict) else None)
    except ValidationError:
        return None


_PLAINER_MESSAGES = {
    "string_pattern_mismatch": "Should not be empty",
    "model_type": "Should be a JSON object",
    "string_unicode": "Holds a lone surrogate, which is not valid text",
}


def _refusal(error: ValidationError, code: str) -> Refusal:
    fault = error.errors(include_input=False)[0]
    # Past `id`, the location names the branches of its union and not fields.
    field = "id" if fault["loc"][:1] == ("id",) else ".".join(map(str, fault["loc"]))
    message = _PLAINER_MESSAGES.get(fault["type"], fault["msg"])
    return Refusal(code, f"{field}: {message}." if field else f"{message}.", field or None)
