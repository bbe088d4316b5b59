"""Read and replace the relays of live play, which the page lists in one <meta> tag."""

import re
from urllib.parse import quote, urlsplit

from ttt.site import SiteError

MAX_RELAYS = 8
_TAG = re.compile(r'<meta name="relays" content="([^"]*)">')
# An address that is pasted from a web page or a chat may be in a list or in quotation marks.
_WORD = re.compile(r"[^\s,;<>\"'\u2018-\u201d\u200b\ufeff]+")
_SCHEMES = {"ws": "ws", "wss": "wss", "http": "ws", "https": "wss"}
# A content security policy can name only such hosts, so IPv6 addresses are refused.
_HOST = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)*")
_LOOPBACK = ("localhost", "127.0.0.1")


def parse_relays(typed: list[str]) -> list[str]:
    """Return the relays in typed or pasted text, or raise ValueError. "none" gives []."""
    words = _WORD.findall(" ".join(typed))
    if not words:
        raise ValueError("give a relay's address, such as wss://relay.example.org, or none")
    if "none" in map(str.lower, words):
        if len(words) > words.count(words[0]):
            raise ValueError("none leaves live play out, so it cannot stand beside a relay")
        return []
    relays = list(dict.fromkeys(map(_address, words)))
    if len(relays) > MAX_RELAYS:
        raise ValueError(f"every move goes to every relay, so {MAX_RELAYS} are the most")
    return relays


def relays_of(html: str) -> list[str]:
    """Return the relays that the page lists. Raise SiteError if the list is not valid."""
    tag = _TAG.search(html)
    try:
        return parse_relays([tag[1]]) if tag and tag[1].strip() else []
    except ValueError as error:
        raise SiteError(f"In the relays of index.html, {error}.") from None


def with_relays(html: str, relays: list[str] | None) -> str:
    """Return the page with `relays` in its tag, or raise SiteError. None keeps its own relays."""
    relays = relays_of(html) if relays is None else relays
    if relays and not _TAG.search(html):
        raise SiteError('For live play, index.html needs its <meta name="relays" content="">.')
    return _TAG.sub(lambda _: f'<meta name="relays" content="{" ".join(relays)}">', html)


def _address(word: str) -> str:
    advice = f"{word!r} is not a relay's address, such as wss://relay.example.org"
    try:
        url = urlsplit(word if "://" in word else f"//{word}")
        host = (url.hostname or "").rstrip(".").encode("idna").decode()
        port = f":{url.port}" if url.port else ""
    except ValueError:
        raise ValueError(advice) from None
    if ":" in host:
        raise ValueError(f"a content policy cannot name an IPv6 address: give {word!r} a name")
    if url.scheme not in ("", *_SCHEMES) or not _HOST.fullmatch(host) or host in _SCHEMES:
        raise ValueError(advice)
    if url.username is not None or url.query:
        raise ValueError(
            f"{host}'s address has a password or a query, which the site would publish"
        )
    scheme = _SCHEMES.get(url.scheme) or ("ws" if host in _LOOPBACK else "wss")
    return f"{scheme}://{host}{port}{quote(url.path.rstrip('/'), safe='/%')}"
