"""Turn the checkout's index.html into the built site's index.html."""

import json
import re
from typing import Any

from ttt.site import SiteError
from ttt.site.checkout import SCRIPT_TYPES, HtmlPage

# The styles need 'unsafe-inline', because their hash would change if a host minified the page.
_POLICY = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'{}; img-src 'self' data:;"
    " style-src 'self' 'unsafe-inline'; object-src 'none'; base-uri 'none'; form-action 'none'"
)
_FOR_WORKERS = " 'unsafe-eval' blob:"
# A worker from a data: address has no origin, and inherits the page's policy.
WORKSHOP_POLICY = _POLICY.format(" data:") + "; worker-src 'self' data:"
SITE_TAG = '<script type="application/json" id="site">'
_OWN_POLICY = re.compile(r'<meta http-equiv="Content-Security-Policy"[^>]*>')
_COMMENT = re.compile(r"\s*<!--.*?-->", re.DOTALL)


def game_policy(allows_eval: bool, relays: list[str]) -> str:
    """Return the content security policy of the game's page."""
    origins = dict.fromkeys("/".join(relay.split("/")[:3]) for relay in relays)
    sockets = f"; connect-src 'self' {' '.join(origins)}" if origins else ""
    return _POLICY.format(_FOR_WORKERS if allows_eval else "") + sockets


def without_checkout_tags(html: str) -> str:
    """Remove the page's own security policy and its import map, which only the checkout needs."""
    page = HtmlPage(html)
    imports = page.script("imports")
    return _OWN_POLICY.sub("", html).replace(f"{imports.opening}{imports.content}</script>", "")


def render_page(
    page: HtmlPage, python: str, css: str, head: list[str], body: list[str], policy: str
) -> str:
    """Return the page, set to start on `python`, with the tags in `head` and `body` added."""
    html = _COMMENT.sub("", page.html)
    # The styles are inline, so that the first response is enough to draw the board.
    for tag in page.stylesheets:
        html = html.replace(
            tag.opening, f"<style>{css}</style>" if tag is page.stylesheets[0] else ""
        )
    charset, main = '<meta charset="utf-8">', page.script("main")
    kind = main.attributes.get("type")
    own_python = "pyodide" if kind == SCRIPT_TYPES["pyodide"] else "micropython"
    for old, new in (
        (charset, f'{charset}\n<meta http-equiv="Content-Security-Policy" content="{policy}">'),
        (f'data-python="{own_python}"', f'data-python="{python}"'),
        # The launcher imports PyScript, once it has chosen the interpreter.
        (page.script("pyscript").opening + "</script>", ""),
        ("</head>", "\n".join([*head, "</head>"])),
        (main.opening, "\n".join([*body, f'<script type="{kind}" id="main">'])),
    ):
        if old not in html:
            raise SiteError(f"The build needs index.html to contain: {old}")
        html = html.replace(old, new, 1)
    return html


def with_bundle(html: str, bundle: bytes) -> str:
    """Put the Python that the page starts with into the page, after the markup.

    The connection would otherwise be idle while the requests for the scripts travel to the host.
    The release's id follows the bundle, so sw.js never caches a page that is cut off inside it.
    """
    text = bundle.decode().replace("<", "\\u003c")
    tag = f'<script type="application/json" id="bundle">{text}</script>'
    return html.replace(SITE_TAG, tag + SITE_TAG, 1)


def with_paths(text: str, renamed: dict[str, str]) -> str:
    """Replace each double-quoted path in `text` that has a new name in `renamed`."""
    for old, new in renamed.items():
        text = text.replace(f'"{old}"', f'"{new}"')
    return text


def preload(url: str) -> str:
    """Return a tag that starts a download before the script that needs it has arrived."""
    if url.endswith(".js"):
        return f'<link rel="modulepreload" href="{url}">'
    # The priority is low, so that the scripts that take a tap and show progress arrive first.
    return f'<link rel="preload" href="{url}" as="fetch" fetchpriority="low">'


def json_text(value: Any) -> str:
    """Return compact JSON that is safe inside an HTML element."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")
