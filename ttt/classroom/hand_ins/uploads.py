"""Turn the files that a teacher has chosen into documents, and open every zip among them."""

import html
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from ttt.classroom import limits
from ttt.classroom.files import TOO_LARGE, file_with_text, read_file
from ttt.classroom.hand_ins.archives import Allowance, ArchiveError, members
from ttt.classroom.hand_ins.notebooks import read_notebook
from ttt.classroom.link import has_link, links_in
from ttt.classroom.text import harmless

FEEDBACK_ENDING = " feedback.txt"
NOT_UTF8_TEXT = "It is not UTF-8 text. Save it as UTF-8, which Excel calls CSV UTF-8."
# Notepad adds .txt to a name.
PYTHON_ENDING = re.compile(r"(?i)\.(py|pyw|ipynb)(\.txt|\.json)?$")
_TABLE_ENDINGS, _PAGE_ENDINGS = (".csv", ".tsv"), (".html", ".htm")
# Computers and editors leave these among a student's files.
_CLUTTER = re.compile(
    r"\..*|~\$.*|__MACOSX|__pycache__|v?env|site-packages|node_modules|Thumbs\.db|[Dd]esktop\.ini"
)
_MOST_FOLDERS = 50  # In a deeper path, the rest counts as the file's name.
_LOOKS_LIKE_PYTHON = re.compile(r"(?m)^(def \w+ *\(|class \w+[(:])|\binput\(")


class Content(Enum):
    CODE = auto()
    TEXT = auto()  # It is a table, or it has links.
    ZIP = auto()  # Only a zip that cannot be opened stays a document.
    OTHER = auto()  # A picture is an example.
    FOLDER = auto()  # It is listed so that a student whose folder is empty is noticed.


@dataclass(frozen=True)
class Document:
    """A document is one uploaded file. In its `path`, a zip counts as a folder."""

    path: tuple[str, ...]
    content: Content
    text: str = ""
    problem: str = ""
    modules: dict[str, str] = field(default_factory=dict)  # The file brings these modules with it.
    is_chosen: bool = False  # The teacher chose the file itself, and not a folder that has it.

    @property
    def name(self) -> str:
        return self.path[-1]

    @property
    def is_table(self) -> bool:
        """Say whether the file is a table. A file such as ada.txt with only a link is not."""
        name = self.name.lower()
        if self.content is not Content.TEXT or name.endswith(_PAGE_ENDINGS):
            return False
        has_words = self.is_chosen and len(self.text.split(maxsplit=1)) > 1
        return name.endswith(_TABLE_ENDINGS) or has_words or len(links_in(self.text)) > 1


def is_clutter(name: str) -> bool:
    """Say whether to skip a file: one that a computer left, or feedback that we wrote."""
    return bool(_CLUTTER.fullmatch(name)) or name.endswith(FEEDBACK_ENDING)


def is_wanted(name: str, size: int, is_chosen: bool = False) -> bool:
    """Say whether `read_upload` will ask for the file's bytes."""
    is_known = name.lower().endswith((".zip", ".txt", *_TABLE_ENDINGS, *_PAGE_ENDINGS))
    is_readable = is_chosen or is_known or PYTHON_ENDING.search(name) or "." not in name
    return bool(is_readable) and size <= most_bytes(name)


def most_bytes(name: str) -> int:
    if name.lower().endswith(".zip"):
        return limits.ZIP_MEGABYTES * 10**6
    is_plain_code = PYTHON_ENDING.search(name) and not _is_notebook(name)
    return limits.FILE_BYTES if is_plain_code else limits.TEXT_MEGABYTES * 10**6


def read_upload(
    path: str, size: int, read: Callable[[], bytes], is_chosen: bool = False
) -> list[Document]:
    """Return the documents in one file, which may be a zip.

    `path` has a / after each folder. `read` returns the file's bytes, and may raise OSError.
    """
    found = _documents((), path, size, read, Allowance(), is_chosen)
    return [replace(one, is_chosen=is_chosen and one.path == _parts(path)) for one in found]


def _documents(
    above: tuple[str, ...],
    path: str,
    size: int,
    read: Callable[[], bytes],
    allowance: Allowance,
    is_chosen: bool = False,
) -> list[Document]:
    whole = (*above, *_parts(path))
    if whole == above or (above and any(map(is_clutter, _parts(path)))):
        return []
    if path.endswith("/"):
        return [Document((*whole, ""), Content.FOLDER)]
    name = whole[-1]
    content = _content_by_name(name)
    if not is_wanted(name, size, is_chosen):
        return [Document(whole, content, problem=_size_problem(name, size))]
    try:
        if content is not Content.ZIP:
            return [_document(whole, read(), is_chosen)]
        if sum(part.lower().endswith(".zip") for part in whole) > limits.ZIP_DEPTH:
            raise ArchiveError(f"More than {limits.ZIP_DEPTH} zips lie inside each other.")
        found = [Document((*whole, ""), Content.FOLDER)]
        for member in members(read(), allowance):
            found += _documents(whole, *member, allowance)
        return found
    except ArchiveError as error:
        return [Document(whole, content, problem=str(error))]
    except OSError as error:
        return [Document(whole, content, problem=f"The file cannot be read: {error.strerror}.")]


def _document(path: tuple[str, ...], data: bytes, is_chosen: bool) -> Document:
    name = path[-1].lower()
    if _is_notebook(name):
        try:
            code, modules = read_notebook(data)
        except ValueError as error:
            return Document(path, Content.CODE, problem=str(error))
        file = file_with_text(name, code)
        return Document(path, Content.CODE, file.text, file.problem, modules)
    if not PYTHON_ENDING.search(name):
        # A link is ASCII, so it survives if other letters are replaced.
        text = data.decode("utf-8-sig", "replace")
        if name.endswith(_PAGE_ENDINGS):
            text = html.unescape(text)
        is_table = name.endswith(_TABLE_ENDINGS)
        if "\0" in text:
            content = Content.TEXT if is_table and is_chosen else Content.OTHER
            should_be_text = is_table or name.endswith((".txt", *_PAGE_ENDINGS))
            return Document(path, content, problem=NOT_UTF8_TEXT if should_be_text else "")
        if is_table or name.endswith(_PAGE_ENDINGS) or not _LOOKS_LIKE_PYTHON.search(text):
            if has_link(text) or (is_table and is_chosen):
                return Document(path, Content.TEXT, text)
            if not is_chosen or name.endswith(_PAGE_ENDINGS):
                return Document(path, Content.OTHER)
    file = read_file(name, data)
    return Document(path, Content.CODE, file.text, file.problem)


def _parts(path: str) -> tuple[str, ...]:
    """Split a path into safe parts, and rejoin the accents that a Mac writes separately."""
    parts = (
        harmless(unicodedata.normalize("NFC", path)).replace("\n", " ").split("/", _MOST_FOLDERS)
    )
    return tuple(part for part in parts if part not in ("", ".", ".."))


def _content_by_name(name: str) -> Content:
    """Return what a file counts as if it cannot be read."""
    if name.lower().endswith(".zip"):
        return Content.ZIP
    if name.lower().endswith(_TABLE_ENDINGS):
        return Content.TEXT
    return Content.CODE if PYTHON_ENDING.search(name) else Content.OTHER


def _is_notebook(name: str) -> bool:
    return ".ipynb" in name.lower()


def _size_problem(name: str, size: int) -> str:
    limit = most_bytes(name)
    if size <= limit:
        return ""
    return TOO_LARGE if limit < 10**6 else f"The file is larger than {limit // 10**6} MB."
