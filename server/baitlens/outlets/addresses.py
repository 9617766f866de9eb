"""Which outlet an address belongs to, and which addresses mean the same article."""

import re
from urllib.parse import parse_qsl, urlencode, urlsplit

from tldextract import TLDExtract

# From the library's own copy of the public suffix list, so that nothing is downloaded.
_split = TLDExtract(cache_dir=None, suffix_list_urls=(), include_psl_private_domains=True)
_TRACKING = re.compile(r"utm_.*|at_.*|ns_.*|wt_mc|fbclid|gclid|cmp|ocid|ito|ref|rss|smid", re.I)


def is_web_address(text: str) -> bool:
    try:
        parts = urlsplit(text)
    except ValueError:
        return False
    return parts.scheme in {"http", "https"} and bool(parts.hostname)


def outlet_of(address: str) -> str:
    """The registrable domain of an address or host name. A plain name stays as it is."""
    parts = _split(address.strip().lower())
    unlisted = [*parts.subdomain.removeprefix("www").split(".")[-1:], parts.domain]
    return parts.top_domain_under_public_suffix or ".".join(filter(None, unlisted))


def article_key(url: str) -> str:
    parts = urlsplit(url)
    query = parse_qsl(parts.query, keep_blank_values=True)
    kept = urlencode(sorted(pair for pair in query if not _TRACKING.fullmatch(pair[0])))
    return f"{parts.netloc.lower().removeprefix('www.')}{parts.path.rstrip('/')}?{kept}"
