"""Read the app as PyScript would: index.html, pyscript.toml, and the files that they name."""

import re
import tomllib
from dataclasses import dataclass
from html.parser import HTMLParser
from pathlib import Path
from typing import Any

from ttt.site import SiteError

ROOT = Path(__file__).resolve().parent.parent.parent
WORKSHOP = "workshop"  # This is the folder of the second page.
# This maps each interpreter to the type of <script> that PyScript runs on it.
SCRIPT_TYPES = {"micropython": "mpy", "pyodide": "py"}
_PLAIN_STYLESHEET = re.compile(r'<link rel="stylesheet" href="((\.\./)?static/css/)?[\w.-]+">')


def read_text(root: Path, name: str) -> str:
    try:
        return (root / name).read_text(encoding="utf-8-sig")
    except OSError as error:
        raise SiteError(f"Cannot read {name}: {error.strerror}.") from None
    except UnicodeError:
        raise SiteError(f"{name} is not UTF-8 text.") from None


def read_config(root: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(root, "pyscript.toml"))
    except tomllib.TOMLDecodeError as error:
        raise SiteError(f"pyscript.toml is not valid TOML: {error}") from None


@dataclass
class Tag:
    """A tag is an HTML element that may load something."""

    attributes: dict[str, str | None]
    opening: str  # This is the start tag, exactly as it is written.
    content: str = ""

    @property
    def address(self) -> str:
        return self.attributes.get("src") or self.attributes.get("href") or ""


class HtmlPage(HTMLParser):
    """This parser collects a page's scripts, its stylesheets and the addresses in its tags."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.html = html
        self.scripts: list[Tag] = []
        self.stylesheets: list[Tag] = []  # Only those that can go inline unchanged are listed.
        self.addresses: list[str] = []
        self.feed(html)

    def script(self, name: str) -> Tag:
        """Return the <script> whose id is `name`, or raise SiteError."""
        for tag in self.scripts:
            if tag.attributes.get("id") == name:
                return tag
        raise SiteError(f'index.html needs its <script id="{name}">.')

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        found = Tag(dict(attrs), self.get_starttag_text() or "")
        self.addresses.append(found.address)
        if tag == "script":
            self.scripts.append(found)
        elif _PLAIN_STYLESHEET.fullmatch(found.opening):
            self.stylesheets.append(found)

    def handle_data(self, data: str) -> None:
        if self.cdata_elem == "script":
            self.scripts[-1].content += data
