"""Spots the texts against which a headline cannot fairly be judged."""

import re

_SHORTEST_BODY = 150
_LONGEST_STUB = 1_200
_FEWEST_CLAIM_WORDS = 5
_FEWEST_LIVE_ENTRIES = 5
_PAYWALL = re.compile(
    r"\b(?:subscribe|sign (?:in|up)|log ?in|register|create a free account)\b.{0,50}"
    r"\b(?:to (?:continue|unlock|read (?:the|this|on))|for (?:full|unlimited) access)"
    r"|\bto (?:continue|keep) reading\b|\balready (?:a (?:subscriber|member)|have an account)"
    r"|\b(?:reserved for|only (?:available )?(?:to|for)|exclusive to|is for) "
    r"(?:\w+ ){0,2}subscribers"
    r"|\bsubscribers? only\b|\bfree articles?\b|\bunlock this (?:article|story)"
    r"|réservée? aux abonnés|weiterlesen mit|solo para suscriptores|riservato agli abbonati",
    re.IGNORECASE,
)
_LIVE_TITLE = re.compile(
    r"(?i:\blive(?: updates?| ?blog)\b|\bas it happened\b|[-|] live$|^live:)|^LIVE\b|\bLIVE:"
    r"|(?<!\bto) live:"
)
_LIVE_ENTRY = re.compile(
    r"^(?:\d\d?[:.]\d\d ?(?:[ap]\.?m\.?)? ?(?:[A-Z]{2,4})?|\d+ ?(?:m|h|mins?|minutes?|hours?) ago)"
    r"(?:\s*$|\s*[-–:|])",
    re.MULTILINE,
)
_REQUEST = re.compile(
    r"\?|^\W*(?:who|what|whats|when|where|why|how|which|is|are|am|do|does|did|can|could|should|would"
    r"|will|has|any|anyone|aita|wibta|eli5|looking|need|seeking|please)\b"
    r"|\b(?:advice|question|recommendations|suggestions|megathread|thread)\b"
    r"|(?:^|need |some |please |for )help\b|\bhelp(?: me| with| needed|\W*$)",
    re.IGNORECASE,
)


def why_unjudgeable(title: str, body: str, is_post: bool, is_live: bool) -> str | None:
    """The reason to skip the pair, if there is one."""
    body = body.strip()
    if is_post and (title.count(" ") + 1 < _FEWEST_CLAIM_WORDS or _REQUEST.search(title)):
        return "no_claim"
    if not is_post and len(body) <= _LONGEST_STUB and _PAYWALL.search(body):
        return "paywall"
    if len(body) < _SHORTEST_BODY or not any(map(str.isalnum, title)):
        return "too_short"
    if is_live or _LIVE_TITLE.search(title) or _has_timed_entries(body):
        return "live_blog"
    return None


def _has_timed_entries(body: str) -> bool:
    return len(_LIVE_ENTRY.findall(body, 0, 20_000)) >= _FEWEST_LIVE_ENTRIES
