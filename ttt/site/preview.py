"""Add the picture that chat apps show beside a link. They accept only absolute URLs."""

import html
from urllib.parse import quote, urlsplit

PICTURE = "preview.png"
WIDTH, HEIGHT = 1200, 630
_DESCRIPTION = "A game of tic-tac-toe that X has won"


def site_url(typed: str) -> str:
    """Return the URL of the site's folder from a typed or pasted address, or raise ValueError."""
    text = typed.strip().strip("<>\"'")
    advice = f"{typed!r} is not a web address such as https://example.org/ttt/"
    try:
        url = urlsplit(text if "://" in text else f"https://{text}")
        host = (url.hostname or "").encode("idna").decode()
        port = f":{url.port}" if url.port else ""
    except ValueError:
        raise ValueError(advice) from None
    is_name = host.replace("-", "").replace(".", "").replace("_", "").isalnum()
    if url.scheme not in ("http", "https") or not is_name or url.path.startswith("//"):
        raise ValueError(advice)
    if url.username is not None:
        raise ValueError("the address has a user's name in it, which the site would publish")
    folder = url.path.removesuffix("/index.html").rstrip("/")
    return f"{url.scheme}://{host}{port}{quote(folder, safe='/%~@+,;=:')}/"


def preview_tags(url: str, picture: str) -> str:
    """Return the tags that name the preview picture and the site's canonical URL.

    There is no og:url, because apps would send a tap to that URL and so lose the game in the link's
    fragment.
    """
    facts = {"": url + picture, ":width": WIDTH, ":height": HEIGHT, ":alt": _DESCRIPTION}
    tags = [
        f'<meta property="og:image{part}" content="{html.escape(str(value))}">'
        for part, value in facts.items()
    ]
    tags.append('<meta name="twitter:card" content="summary_large_image">')
    tags.append(f'<link rel="canonical" href="{html.escape(url)}">')
    return "".join(tag + "\n" for tag in tags)
