"""A student's file, from its bytes."""

import io
import json
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePath

from ttt.classroom.limits import FILE_BYTES, FILES_BESIDE
from ttt.classroom.text import plain_name

TOO_LARGE = f"The file is larger than {FILE_BYTES:,} bytes."
_BUILT_IN_MODULES = sys.stdlib_module_names | {"ttt"}
_INPUT = re.compile(r"\binput *\(")
_START = re.compile(r"(?m)^(if __name__|while |for |[\w.]+\()")
_IMPORT = re.compile(r"(?m)^[ \t]*(?:from +([\w.]+) +)?import[ (]+([\w .,*]+)")


@dataclass(frozen=True)
class StudentFile:
    """`name` has no `.py`. A file with a `problem` is never run, but keeps its row in a table."""

    name: str
    text: str
    problem: str = ""
    beside: dict[str, str] = field(default_factory=dict)  # The files that it imports, by name.


def decoded(data: bytes) -> str:
    return io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data), "replace").read()


def read_file(name: str, data: bytes) -> StudentFile:
    """A caller need read no more than one byte past FILE_BYTES."""
    if len(data) > FILE_BYTES:
        return StudentFile(name, "", TOO_LARGE)
    text = decoded(data)
    if "\0" in text:
        return StudentFile(name, "", "The file is not plain text. Save it as plain text.")
    return StudentFile(name, text)


def with_imports(file: StudentFile, text_of: Callable[[str], str]) -> StudentFile:
    """Add the files that `file` imports, and those that they import.

    `text_of` gives the text of the file with a module's name, or "" if there is no such file.
    """
    beside: dict[str, str] = {}
    waiting = [("", file.text)]
    for importer, text in waiting:
        for name in modules_named(text, importer):
            is_built_in = name.partition(".")[0] in _BUILT_IN_MODULES
            is_wanted = not is_built_in and name not in beside and len(beside) < FILES_BESIDE
            if is_wanted and (found := text_of(name)):
                beside[name] = found
                waiting.append((name, found))
    return replace(file, beside=beside)


def modules_named(text: str, importer: str = "") -> list[str]:
    """All that its imports may mean: `from game import logic` may want game or game.logic."""
    names = []
    for source, imported in _IMPORT.findall(text):
        is_relative = source.startswith(".")
        for package in (importer, importer.rpartition(".")[0]) if is_relative else ("",):
            for name in re.findall(r"[\w.*]+", imported):
                parts = re.findall(r"\w+", f"{package}.{source}.{name}")[:FILES_BESIDE]
                names += [".".join(parts[:count]) for count in range(1, len(parts) + 1)]
    return list(dict.fromkeys(names))


def with_imports_among(files: list[StudentFile]) -> list[StudentFile]:
    """Each of `files`, with those of the others that it imports."""
    texts = {file.name: file.text for file in files}
    return [with_imports(file, lambda name: texts.get(name, "")) for file in files]


def imported_texts(files: Iterable[StudentFile]) -> set[str]:
    """The text of every file that one of `files` imports."""
    return {text for file in files for text in file.beside.values()}


def short_names(paths: Sequence[PurePath]) -> list[str]:
    """Each file's stem, with its folder's name in front if another file has the same stem."""
    stems = Counter(path.stem for path in set(paths))
    return [
        plain_name(f"{path.parent.name}/{path.stem}")
        if stems[path.stem] > 1 and path.parent.name
        else plain_name(path.stem)
        for path in paths
    ]


def starts_a_game(file: StudentFile) -> bool:
    """Whether its top level runs something, and it or a file that it imports reads input."""
    texts = [file.text, *file.beside.values()]
    return bool(_START.search(file.text)) and any(map(_INPUT.search, texts))


def main_files(files: list[StudentFile]) -> list[StudentFile]:
    """Leave out the files that are only parts of a program: imported, and starting no game."""
    imported = imported_texts(files)
    return [file for file in files if file.text not in imported or starts_a_game(file)] or files
