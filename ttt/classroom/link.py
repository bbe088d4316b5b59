"""Write and read links that carry a file, an assignment or both in their fragment.

docs/reference/formats.md describes the fields.
"""

import base64
import re
import zlib
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import unquote

from ttt.classroom.assignments import DEFAULT, LESSONS, built_in, built_in_name
from ttt.classroom.assignments.model import Assignment
from ttt.classroom.assignments.reading import read_assignment
from ttt.classroom.files import TOO_LARGE
from ttt.classroom.limits import FILE_BYTES
from ttt.classroom.text import plain_name
from ttt.match.link import write_fragment

_FIELD = re.compile(r"(?:^|[#&;])(v|assignment|toml|file|by|code|end)=([A-Za-z0-9_+/-]*)")
# This matches an address, or only a fragment. A mail program may have wrapped it in another one.
LINK = re.compile(r"""https?:(?:(?!https?://)[^\s,;"<>])+|(?<![\w./-])[\w./-]*+#\w+=[^\s,;"<>]+""")
_OURS = re.compile(r"(?:#|%23|%2523)(?:v|assignment|toml|file|by|code)(?:=|%3D|%253D)")
_DAMAGED = "It is damaged. Ask for it again, or for the file."


@dataclass(frozen=True)
class CodeLink:
    """A code link holds what a link carries. `code` is None if it only sets an assignment."""

    code: str | None
    file: str = ""
    author: str = ""
    assignment: Assignment | None = None

    @property
    def name(self) -> str:
        """Return the name for the linked file, which starts with its author's name."""
        file = self.file.removeprefix(f"{self.author}-")
        return plain_name("-".join(filter(None, [self.author, file])) or "from_link")


def write_link(link: CodeLink) -> str:
    """Return a link's fragment. Raise ValueError if the code is too large to be opened again."""
    if len((link.code or "").encode(errors="replace")) > FILE_BYTES:
        raise ValueError(TOO_LARGE)
    fields = []
    if link.assignment and not link.assignment.name:
        fields.append(("toml", _encoded(zlib.compress(_bytes(link.assignment.source), 9))))
    elif link.assignment and link.assignment.name != DEFAULT:
        fields.append(("assignment", link.assignment.name))
    names = (("file", link.file), ("by", link.author))
    fields += [(key, _encoded(_bytes(text))) for key, text in names if text]
    if link.code is not None:
        fields.append(("code", _encoded(_bytes(link.code))))
    return write_fragment(fields)


def read_link(text: str) -> CodeLink | None:
    """Return what a link carries, or None if `text` is not a link to the workshop.

    Raise ValueError if the link cannot be opened.
    """
    fields = _fields(text)
    is_marked = fields.get("v") == "2"
    if is_marked and not fields.get("end", "").startswith("1"):
        raise ValueError("It was cut short. Ask for it again, or for the file.")
    if fields.keys().isdisjoint(("code", "assignment", "toml")):
        return None
    if len(fields.get("code", "")) * 3 // 4 > FILE_BYTES:
        raise ValueError(TOO_LARGE)
    try:
        code, file, author = (
            _text(_decoded(fields.get(key, ""))) for key in ("code", "file", "by")
        )
        toml = _unpacked(fields["toml"]) if "toml" in fields else None
    except (ValueError, zlib.error):
        raise ValueError(_DAMAGED) from None
    assignment = _named(fields.get("assignment"), file) if toml is None else read_assignment(toml)
    return CodeLink(code if "code" in fields else None, file, author.strip(), assignment)


def has_link(text: str) -> bool:
    """Say whether `text` contains one of our links, even a damaged one."""
    return bool(_OURS.search(text))


def links_in(text: str) -> list[str]:
    return list(filter(has_link, LINK.findall(text))) if has_link(text) else []


def assignments_in(text: str) -> list[Assignment | None]:
    """Return the assignment of each link in `text` that can be opened."""
    found = []
    for address in links_in(text):
        with suppress(ValueError):
            found += [link.assignment] if (link := read_link(address)) else []
    return found


def signature_of(text: str) -> str:
    """Return the name that a link is signed with, or "", even if its code was cut off."""
    try:
        author = _text(_decoded(_fields(text).get("by", "")))
    except ValueError:
        return ""
    return plain_name(author) if author.strip() else ""


def _fields(text: str) -> dict[str, str]:
    """Return a link's fields, even if a mail program has encoded it again or wrapped it."""
    return dict(reversed(_FIELD.findall(unquote(unquote(text)).partition("#")[2])))


def _named(name: str | None, file: str) -> Assignment | None:
    """Return the built-in assignment `name`. Without a name, a lesson's file implies its lesson."""
    if name is None:
        return built_in(file) if file in LESSONS else None
    if not built_in_name(name):
        raise ValueError(f'There is no built-in assignment called "{name[:40]}".')
    return built_in(built_in_name(name))


def _unpacked(field: str) -> str:
    unpacker = zlib.decompressobj()
    data = unpacker.decompress(_decoded(field), FILE_BYTES + 1)
    if not unpacker.eof:
        raise ValueError(_DAMAGED)
    return _text(data)


def _bytes(text: str) -> bytes:
    return text.encode(errors="replace")


def _text(data: bytes) -> str:
    return data.decode("utf-8-sig").replace("\r\n", "\n")


def _encoded(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def _decoded(field: str) -> bytes:
    return base64.urlsafe_b64decode(field + "==")
