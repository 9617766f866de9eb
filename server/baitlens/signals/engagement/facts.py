"""A post's plain features, by the group that a reason names. What is unknown is left out."""

import math
import re
import statistics
from collections.abc import Mapping

from baitlens.signals.engagement.post import Post
from baitlens.times import DAY, HOUR
from baitlens.title_encoder import BAIT, BAIT_CHANNEL, PULL, EncodedTitle

# A feature's name is its group, a dot, and what it measures.
Facts = dict[str, float]
GROUP_TEXTS = {
    "title": "The title",
    "text": "The post's text",
    "link": "The kind of post and its link",
    "timing": "The hour and weekday",
    "community": "The subreddit",
    "author": "The author's record",
    "channel": "The channel's size",
    "age": "The video's age",
    "duration": "The video's length",
}
_SUMMARY = re.compile(r"\btl ?[;:,/]? ?dr\b", re.IGNORECASE)


def log_count(count: float) -> float:
    return math.log1p(max(count, 0))


def facts(post: Post, encoded: EncodedTitle, communities: Mapping[str, Facts]) -> Facts:
    title = post.title
    found = {
        "title.length": len(title),
        "title.words": title.count(" ") + 1,
        "title.capitals": sum(map(str.isupper, title)) / max(len(title), 1),
        "title.question": "?" in title,
        "title.exclamation": "!" in title,
        "title.hashtags": title.count("#"),
        "title.bait": encoded.heads[BAIT],
        "title.channel_style": encoded.heads[BAIT_CHANNEL],
        "title.pull": encoded.heads[PULL],
    }
    if post.text:
        found["text.length"] = log_count(len(post.text))
        found["text.paragraphs"] = post.text.count("\n\n")
        found["text.questions"] = post.text.count("?")
        found["text.links"] = post.text.count("http")
        found["text.summary"] = bool(_SUMMARY.search(post.text))
    if post.is_self is not None:
        found["link.is_self"] = post.is_self
    if post.created_utc is not None:
        found["timing.hour"] = post.created_utc % DAY // HOUR
        found["timing.weekday"] = (post.created_utc // DAY + 3) % 7
    if post.earlier_scores:
        earlier = [log_count(score) for score in post.earlier_scores]
        found["author.posts"] = min(len(earlier), 25)
        found["author.typical"] = statistics.fmean(earlier)
        found["author.best"] = max(earlier)
    counts = {
        "author.link_karma": post.link_karma,
        "author.comment_karma": post.comment_karma,
        "author.days": post.account_days,
        "channel.subscribers": post.subscribers,
        "duration.seconds": post.duration_s,
        "age.days": post.age_days,
    }
    found |= {name: log_count(count) for name, count in counts.items() if count is not None}
    return found | communities.get(post.community or "", {})
