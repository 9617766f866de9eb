"""What a reader can verify in an account's history. None of it is an account's age or name."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime

import numpy as np

from baitlens.accounts.history import History
from baitlens.times import DAY, HOUR

Fact = dict[str, str]
DECLARATION = re.compile(
    r"\bi(?:'|’| a)?m (?:just |only )?an? (?:\w+ )?(?:ro)?bot\b|\bbeep,? boop\b"
    r"|\b(?:performed|generated|posted|created) automatically\b|\bperformed by a bot\b"
    r"|\bautomated (?:comment|message|reply|response)\b",
    re.IGNORECASE,
)
_FEWEST = 3  # a pattern shows in at least this many posts, and in half of them
_NEARLY_IDENTICAL = 0.6
_TEMPLATE_WORDS = 4
_FEWEST_TIMES = 8
_SECONDS_TO_WRITE = 10
_LONG_SLEEP, _BURST = 180 * DAY, 3 * DAY
_CHARACTERS_SEARCHED = 1_000  # at each end of a post
_HOST = re.compile(r"https?://(?:www\.)?([\w.-]{1,200})")
# Where everybody's pictures and links lie.
_COMMON_HOST = re.compile(r"^self\.|(?:^|\.)(?:reddit\.com|redd\.it|imgur\.com|giphy\.com|t\.cn)$")


def own_words(text: str) -> str:
    """A post without what it quotes, and without the markup that bots shrink their footers with."""
    if len(text) > 2 * _CHARACTERS_SEARCHED:
        text = f"{text[:_CHARACTERS_SEARCHED]}\n{text[-_CHARACTERS_SEARCHED:]}"
    text = re.sub(r"(?m)^ *(?:>|&gt;).*", "", text).replace("&#32;", " ").replace("&nbsp;", " ")
    return " ".join(re.sub(r"[\^*_()\[\]]", " ", text).split())


def _is_pattern(count: int, history: History) -> bool:
    return count >= max(_FEWEST, len(history.posts) / 2)


def _commonest(of_each_post: list[list[str]]) -> tuple[str, int]:
    counts = Counter(each for own in of_each_post for each in dict.fromkeys(own))
    return next(iter(counts.most_common(1)), ("", 0))


def _span(seconds: float) -> str:
    for unit, length in (("days", DAY), ("hours", HOUR), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:,.0f} {unit}"
    return f"{seconds:.0f} seconds"


def _of_wording(history: History) -> Iterator[tuple[str, str]]:
    total, texts = len(history.posts), list(map(own_words, history.texts))
    if _is_pattern(count := sum(bool(DECLARATION.search(text)) for text in texts), history):
        yield "declared", f"It says that it is a bot, in {count} of {total} posts."
    runs = [
        [
            " ".join(words[at : at + _TEMPLATE_WORDS])
            for at in range(len(words) - _TEMPLATE_WORDS + 1)
        ]
        for words in (re.sub(r"https?://\S+", " ", text).split() for text in texts)
    ]
    phrase, holders = _commonest(runs)
    if _is_pattern(count := int((history.likeness >= _NEARLY_IDENTICAL).any(1).sum()), history):
        yield "repeats", f"{count} of {total} posts are nearly identical to another."
    elif _is_pattern(holders, history):
        yield "repeats", f"{holders} of {total} posts repeat the words “{phrase[:80]}”."
    linked = [
        [host.lower() for host in (post.domain, *_HOST.findall(text)) if host]
        for post, text in zip(history.posts, texts, strict=True)
    ]
    host, count = _commonest([[h for h in own if not _COMMON_HOST.search(h)] for own in linked])
    if _is_pattern(count, history):
        yield "one_domain", f"{count} of {total} posts link to {host}."
    if _is_pattern(count := sum(bool(post.is_repost) for post in history.posts), history):
        yield "reposts", f"{count} of {total} posts are reposts."


def _of_times(times: list[float]) -> Iterator[tuple[str, str]]:
    if len(times) < _FEWEST_TIMES:
        return
    gaps = np.diff(times)
    usual = float(np.median(gaps))
    if usual <= _SECONDS_TO_WRITE:
        count = (gaps <= _SECONDS_TO_WRITE).sum()
        yield "rhythm", f"{count} posts came within {_SECONDS_TO_WRITE} seconds of the one before."
    elif (count := (abs(gaps - usual) <= min(0.02 * usual, 120)).sum()) >= 0.7 * len(gaps):
        yield "rhythm", f"{count} posts came like clockwork, {_span(usual)} after the one before."
    woke = times[gaps.argmax() + 1]
    count = sum(woke <= time <= woke + _BURST for time in times)
    if gaps.max() >= _LONG_SLEEP and count >= _FEWEST_TIMES:
        yield "burst", f"After {_span(gaps.max())} of silence came {count} posts in three days."


def patterns(history: History) -> list[Fact]:
    found = [*_of_wording(history), *_of_times(history.times)]
    return [{"kind": kind, "text": text} for kind, text in found]


def what_was_read(history: History) -> Fact:
    count = len(history.posts)
    text = f"Read {count} post{'s' * (count != 1)}" if count else "Read the profile, and no posts"
    if times := history.times:
        first, last = (datetime.fromtimestamp(times[end], UTC).date() for end in (0, -1))
        days = f"on {first}" if first == last else f"from {first} to {last}"
        text += f" over {_span(times[-1] - times[0])}, {days}"
    return {"kind": "read", "text": f"{text}."}
