"""Streams posts out of Pushshift and Arctic Shift dumps, and out of saved listings."""

import gzip
import io
import json
import sys
import zlib
from collections.abc import Collection, Iterator
from functools import partial
from pathlib import Path
from typing import IO, Any

from baitlens.errors import Refusal
from baitlens.reddit.archive import Archive
from baitlens.reddit.submission import Rejected, Submission, parse_submission

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

LONGEST_RECORD = 64 * 2**20
_POSTS_A_TRANSACTION = 2_000
# Pushshift's dumps need a window of 2 GB.
_ZSTD_OPTIONS: dict[int, int] = {zstd.DecompressionParameter.window_log_max: 31}
_NOT_JSON = object()


def import_file(path: Path, archive: Archive, subreddits: Collection[str]) -> Iterator[int]:
    """Stores the file's posts, yielding how many bytes were read after each transaction."""
    saved_utc, posts = path.stat().st_mtime, list[Submission]()
    with path.open("rb") as stored:
        try:
            for line, record in _records(_as_text(stored)):
                for raw in _unwrapped(record):
                    if _is_unwanted(raw, subreddits):
                        continue
                    try:
                        if raw is _NOT_JSON:
                            raise Rejected("not valid JSON")
                        posts.append(parse_submission(raw, saved_utc))
                    except Rejected as why:
                        archive.tally.reject(str(why), f"{path.name}, line {line}")
                if len(posts) >= _POSTS_A_TRANSACTION or line % 50_000 == 0:
                    archive.add(posts)
                    posts = []
                    yield stored.tell()
        except (EOFError, zstd.ZstdError, gzip.BadGzipFile, zlib.error, UnicodeError):
            message = f"{path.name} is cut short or damaged. The posts before that point are kept."
            raise Refusal("damaged_file", message) from None
        finally:
            archive.add(posts)
    yield path.stat().st_size


def _is_unwanted(raw: Any, subreddits: Collection[str]) -> bool:
    name = raw.get("subreddit") if subreddits and isinstance(raw, dict) else None
    return isinstance(name, str) and name.lower() not in subreddits


def _as_text(stored: io.BufferedReader) -> IO[str]:
    content: Any = stored
    if stored.peek(4).startswith(b"\x1f\x8b"):
        content = gzip.GzipFile(fileobj=stored)
    elif stored.peek(4)[1:4] in {b"\xb5\x2f\xfd", b"\x2a\x4d\x18"}:  # a frame, or a skippable one
        content = zstd.ZstdFile(stored, options=_ZSTD_OPTIONS)
    encoding = json.detect_encoding(content.peek(4)[:4])
    # A stray byte becomes a lone surrogate, which fails that row's validation alone.
    return io.TextIOWrapper(content, encoding, errors="surrogateescape")


def _records(text: IO[str]) -> Iterator[tuple[int, Any]]:
    """Each line's JSON, or the whole file's if it is one document laid out over many lines."""
    is_first = True
    for number, line in enumerate(iter(partial(text.readline, LONGEST_RECORD + 1), ""), 1):
        if line.isspace():
            continue
        if is_first and line.rstrip().endswith(("{", "[")):
            line += text.read(LONGEST_RECORD)
        is_first = False
        if len(line) > LONGEST_RECORD:
            limit = f"{LONGEST_RECORD // 2**20} MB"
            message = f"Line {number} starts a record of over {limit}. Save one post a line."
            raise Refusal("record_too_large", message)
        try:
            yield number, json.loads(line)
        except (ValueError, RecursionError):
            yield number, _NOT_JSON


def _unwrapped(record: Any) -> Iterator[Any]:
    """The posts inside Reddit's wrappers: arrays, listings, and `{"kind", "data"}` things."""
    waiting = [record]
    while waiting:
        match waiting.pop():
            case list(records) | {"children": list(records)}:
                waiting += reversed(records)
            case {"data": dict(inner) | list(inner), **rest} if "title" not in rest:
                waiting.append(inner)
            case other:
                yield other
