"""Compares the extension's work on a saved page with that page's expected values."""

import gzip
import json
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from driver import Browser


def letters(text: str) -> str:
    return re.sub(r"\W", "", text).casefold()


def shingles(text: str) -> set[str]:
    plain = letters(text)
    return {plain[start : start + 12] for start in range(len(plain) - 11)}


@dataclass
class Visit:
    name: str
    expected: dict
    sent: list[dict]
    chips: int

    @property
    def titles(self) -> Counter[str]:
        return Counter(letters(item["title"]) for item in self.sent if "body" not in item)

    @property
    def required(self) -> list[str]:
        return [
            item["title"]
            for item in self.expected.get("items", [])
            if not item.get("optional") and not item.get("in_hidden_container")
        ]

    @property
    def missed(self) -> list[str]:
        left = self.titles
        missed = []
        for title in self.required:
            left[letters(title)] -= 1
            if left[letters(title)] < 0:
                missed.append(title)
        return missed

    @property
    def strays(self) -> list[str]:
        listed = [*self.expected.get("items", []), self.expected.get("main", {"title": ""})]
        known = {letters(item["title"]) for item in listed}
        return [item["title"] for item in self.sent if letters(item["title"]) not in known]

    @property
    def ads(self) -> list[str]:
        titles = [ad["title"] for ad in self.expected.get("ad_items", [])]
        return [title for title in titles if letters(title) in self.titles]

    @property
    def article(self) -> dict | None:
        return next((item for item in self.sent if "body" in item), None)

    def body_recall_and_precision(self) -> tuple[float, float]:
        if not self.article:
            return 0.0, 0.0
        found, true = shingles(self.article["body"]), shingles(self.expected["body"])
        return len(found & true) / len(true), len(found & true) / len(found)


def open_saved(browser: Browser, path: Path):
    name = path.name.removesuffix(".html.gz")
    expected = json.loads(path.with_name(f"{name}.expected.json").read_text(encoding="utf-8"))
    browser.reset()
    page = browser.open(expected["url"], gzip.decompress(path.read_bytes()).decode())
    return page, name, expected
