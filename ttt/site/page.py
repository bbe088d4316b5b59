"""Turns the project's index.html into the built one."""

import json
import re
from pathlib import Path
from typing import Any

from ttt.site.assets import integrity
from ttt.site.errors import SiteError

_STYLESHEET = re.compile(r'<link rel="stylesheet" href="([^"]+)">\s*')
_MARKER = "<!-- The build lists the site's files here, and starts their downloads. -->"
_CSS_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)


def render_page(root: Path, python: str, head: list[str], renamed: dict[str, str]) -> str:
    """The page, set to start on `python`, with `head` at the marker and `renamed` paths."""
    html = (root / "index.html").read_text(encoding="utf-8")
    # Inline, so that the first response is enough to draw the board.
    css = "".join(_compact_css(root / href) for href in _STYLESHEET.findall(html))
    html = _STYLESHEET.sub("", html)
    html = _replace(html, "style-src 'self'", f"style-src '{integrity(css.encode())}'")
    html = _replace(html, 'data-python="micropython"', f'data-python="{python}"')
    html = _replace(html, _MARKER, "\n".join([f"<style>{css}</style>", *head]))
    return with_paths(re.sub(r"\n\s+<", "\n<", html), renamed)


def with_paths(text: str, renamed: dict[str, str]) -> str:
    """`text`, with each path in double quotes that `renamed` knows replaced."""
    for old, new in renamed.items():
        text = text.replace(f'"{old}"', f'"{new}"')
    return text


def preload(url: str) -> str:
    """A tag that starts a download long before the script that wants it has arrived."""
    if url.endswith(".js"):
        return f'<link rel="modulepreload" href="{url}">'
    return f'<link rel="preload" href="{url}" as="fetch" crossorigin>'


def json_text(value: Any) -> str:
    """Compact JSON that is safe inside an element."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


def _compact_css(path: Path) -> str:
    css = " ".join(_CSS_COMMENT.sub("", path.read_text(encoding="utf-8")).split())
    return re.sub(r" ?([{};]) ?", r"\1", css).replace(": ", ":").replace(", ", ",")


def _replace(html: str, old: str, new: str) -> str:
    if old not in html:
        raise SiteError(f"The build needs index.html to contain: {old}")
    return html.replace(old, new, 1)
