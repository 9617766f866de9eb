"""Which outlet an address belongs to, and which addresses mean the same article."""

import re
from urllib.parse import parse_qsl, urlencode, urlsplit

from tldextract import TLDExtract

# From the library's own copy of the public suffix list, so that nothing is downloaded.
_split = TLDExtract(cache_dir=None, suffix_list_urls=(), include_psl_private_domains=True)
_TRACKING = re.compile(
    r"(?:utm_.*|at_.*|ns_.*|wt_mc|fbclid|gclid|cmp|ocid|ito|rss|smid)=.*|ref=\D*", re.IGNORECASE
)
_ARCHIVE = re.compile(r"^(?:https?://)?web\.archive\.org/web/\w+/")
_FRONT_OR_WALL = re.compile(
    r"^[^/?]*\?#$|^[^?]*(?:^|/)(?:log-?in|sign-?in|subscribe|paywall|consent|404)[/?.]",
    re.IGNORECASE,
)


def is_web_address(text: str) -> bool:
    try:
        parts = urlsplit(text)
    except ValueError:
        return False
    return parts.scheme in {"http", "https"} and bool(parts.hostname)


def is_host(text: str) -> bool:
    """Whether it is an address or a host name, and not a name such as BBC or N.Y. Post."""
    return is_web_address(text) or bool(re.fullmatch(r"[\w-]+(\.[\w-]+)+(/\S*)?", text))


def outlet_of(address: str) -> str:
    """The registrable domain of an address or a host name."""
    parts = _split(_ARCHIVE.sub("", address.lower()))
    unlisted = [*parts.subdomain.removeprefix("www").split(".")[-1:], parts.domain]
    return parts.top_domain_under_public_suffix or ".".join(filter(None, unlisted))


def article_key(url: str) -> str:
    parts = urlsplit(url)
    query = parse_qsl(parts.query, keep_blank_values=True)
    kept = urlencode(sorted(pair for pair in query if not _TRACKING.fullmatch("=".join(pair))))
    route = parts.fragment if parts.fragment.startswith(("/", "!")) else ""
    return f"{parts.netloc.lower().removeprefix('www.')}{parts.path.rstrip('/')}?{kept}#{route}"


def is_detour(asked: str, reached: str) -> bool:
    """Whether a redirect ended on a front page or a wall, and not on the article."""
    key = article_key(reached)
    return key != article_key(asked) and bool(_FRONT_OR_WALL.search(key))
