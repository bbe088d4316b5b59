"""A file in the fragment of a link."""

import base64
import re
from dataclasses import dataclass
from urllib.parse import unquote

from ttt.classroom.files import TOO_LARGE
from ttt.classroom.limits import FILE_BYTES
from ttt.classroom.text import plain_name
from ttt.match.link import write_fragment

_FIELD = re.compile(r"(?:^|[#&;])(v|file|by|code|end)=([A-Za-z0-9_+/-]*)")


@dataclass(frozen=True)
class CodeLink:
    code: str
    file: str = ""
    author: str = ""

    @property
    def name(self) -> str:
        """For the file that it becomes."""
        return plain_name("-".join(filter(None, [self.author, self.file])) or "from_link")


def write_link(link: CodeLink) -> str:
    """Raises ValueError if the code is too large to be opened again."""
    if len(link.code.encode(errors="replace")) > FILE_BYTES:
        raise ValueError(TOO_LARGE)
    names = [(key, text) for key, text in (("file", link.file), ("by", link.author)) if text]
    return write_fragment([(key, _encoded(text)) for key, text in [*names, ("code", link.code)]])


def read_link(text: str) -> CodeLink | None:
    """None if `text` is no link to code. Raises ValueError for one that cannot be opened."""
    # Mail programs encode a link again, and some wrap it in one of their own.
    fields = dict(reversed(_FIELD.findall(unquote(unquote(text)).partition("#")[2])))
    is_marked = fields.get("v") == "2"
    if is_marked and not fields.get("end", "").startswith("1"):
        raise ValueError("It was cut short. Ask for it again, or for the file.")
    if "code" not in fields:
        return None
    if len(fields["code"]) * 3 // 4 > FILE_BYTES:
        raise ValueError(TOO_LARGE)
    try:
        code, file, author = (_decoded(fields.get(key, "")) for key in ("code", "file", "by"))
    except ValueError:
        raise ValueError("It is damaged. Ask for it again, or for the file.") from None
    return CodeLink(code.replace("\r\n", "\n"), file, author.strip())


def _encoded(text: str) -> str:
    return base64.urlsafe_b64encode(text.encode(errors="replace")).decode().rstrip("=")


def _decoded(text: str) -> str:
    return base64.urlsafe_b64decode(text + "==").decode("utf-8-sig")
