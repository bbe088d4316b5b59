"""Read a student's file from its bytes, and find the files that it imports."""

import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from importlib.util import decode_source
from pathlib import PurePath

from ttt.classroom.limits import FILE_BYTES, FILES_BESIDE
from ttt.classroom.text import plain_name

TOO_LARGE = f"The file is larger than {FILE_BYTES:,} bytes."
_NOT_UTF8 = 'The file is not UTF-8 text, or its "coding:" comment is wrong. Save it as UTF-8.'
_BUILT_IN_MODULES = sys.stdlib_module_names | {"ttt"}
_INPUT = re.compile(r"\binput *\(")
_START = re.compile(r"(?m)^(if __name__|while |for |[\w.]+\()")
_IMPORT = re.compile(r"(?m)^[ \t]*(?:from +([\w.]+) +)?import[ (]+([\w .,*]+)")


@dataclass(frozen=True)
class StudentFile:
    """A student's file holds its source code, and a `name` without `.py`.

    A file with a `problem` is never run, but it keeps its row in a table.
    """

    name: str
    text: str
    problem: str = ""
    beside: dict[str, str] = field(default_factory=dict)  # It maps imported modules to their text.


class UnreadableFileError(Exception):
    """This error means that a file exists, but cannot be read. Its message gives the cause."""


def read_file(name: str, data: bytes) -> StudentFile:
    """Decode a file as Python decodes source code. If that fails, the result has a `problem`.

    A caller need read no more than one byte past FILE_BYTES.
    """
    if len(data) > FILE_BYTES:
        return StudentFile(name, "", TOO_LARGE)
    try:
        return file_with_text(name, decode_source(data))
    except (SyntaxError, UnicodeError, LookupError):
        return StudentFile(name, "", _NOT_UTF8)


def file_with_text(name: str, text: str) -> StudentFile:
    """Return a file that holds `text`, or that has a problem if the text is too long or binary."""
    data = text.encode(errors="replace")  # JSON and JavaScript allow half of a surrogate pair.
    if len(data) > FILE_BYTES:
        return StudentFile(name, "", TOO_LARGE)
    if "\0" in text:
        return StudentFile(name, "", "The file is not plain text. Save it as plain text.")
    return StudentFile(name, data.decode())


def with_imports(file: StudentFile, text_of: Callable[[str], str]) -> StudentFile:
    """Return `file` with the files that it imports, directly or through other files.

    `text_of` takes a module's name, and returns that file's text, or "" if there is no such file.
    If it raises UnreadableFileError, the result has a `problem`.
    """
    beside: dict[str, str] = {}
    waiting, problem = [("", file.text)], file.problem
    for importer, text in waiting:
        for name in modules_named(text, importer):
            is_built_in = name.partition(".")[0] in _BUILT_IN_MODULES
            is_wanted = not is_built_in and name not in beside and len(beside) < FILES_BESIDE
            try:
                if is_wanted and (found := text_of(name)):
                    beside[name] = found
                    waiting.append((name, found))
            except UnreadableFileError as error:
                problem = problem or f"It imports {name}, which cannot be read. {error}"
    return replace(file, problem=problem, beside=beside)


def modules_named(text: str, importer: str = "") -> list[str]:
    """Return the name of every module that the imports in `text` could mean.

    For example, `from game import logic` may need game or game.logic.
    """
    names = []
    for source, imported in _IMPORT.findall(text):
        is_relative = source.startswith(".")
        for package in (importer, importer.rpartition(".")[0]) if is_relative else ("",):
            for name in re.findall(r"[\w.*]+", imported):
                parts = re.findall(r"\w+", f"{package}.{source}.{name}")[:FILES_BESIDE]
                names += [".".join(parts[:count]) for count in range(1, len(parts) + 1)]
    return list(dict.fromkeys(names))


def with_imports_among(files: list[StudentFile]) -> list[StudentFile]:
    """Return `files`, each with the others among them that it imports."""
    texts = {file.name: file.text for file in files}
    return [with_imports(file, lambda name: texts.get(name, "")) for file in files]


def imported_texts(files: Iterable[StudentFile]) -> set[str]:
    """Return the text of every file that one of `files` imports."""
    return {text for file in files for text in file.beside.values()}


def short_names(paths: Sequence[PurePath]) -> list[str]:
    """Return each file's stem, with its folder's name in front if two stems are the same."""
    stems = Counter(path.stem for path in set(paths))
    return [
        plain_name(f"{path.parent.name}/{path.stem}")
        if stems[path.stem] > 1 and path.parent.name
        else plain_name(path.stem)
        for path in paths
    ]


def starts_a_game(file: StudentFile) -> bool:
    """Say whether the file's top level runs code, and the file or its imports read input."""
    texts = [file.text, *file.beside.values()]
    return bool(_START.search(file.text)) and any(map(_INPUT.search, texts))


def main_files(files: list[StudentFile]) -> list[StudentFile]:
    """Leave out the files that are only parts of a program: imported, and starting no game."""
    imported = imported_texts(files)
    return [file for file in files if file.text not in imported or starts_a_game(file)] or files
