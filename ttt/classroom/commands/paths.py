"""Find, read and write the files that a command names."""

import argparse
import glob
import os
import sys
from pathlib import Path

from ttt.classroom.assignments import BUILT_IN, built_in, built_in_name
from ttt.classroom.assignments.model import Assignment
from ttt.classroom.assignments.reading import assignment_in
from ttt.classroom.assignments.table import AssignmentError
from ttt.classroom.files import StudentFile, read_file, short_names
from ttt.classroom.limits import FILE_BYTES
from ttt.classroom.text import harmless, some_of, unused_name


class UsageError(Exception):
    """This error means that the command cannot be carried out as it was given."""


def paths_matching(word: str) -> list[Path]:
    """Return the paths that `word` matches. It expands `*` and `~`, since Windows does not."""
    path = Path(os.path.expanduser(word))
    if word and os.path.exists(path):
        return [path]
    return sorted(map(Path, glob.glob(str(path)))) if word else []


def bot_paths(word: str) -> list[Path]:
    """Return the bots' files that `word` names. A folder stands for the Python files in it."""
    paths = paths_matching(word)
    if len(paths) == 1 and paths[0].is_dir():
        return _python_files_in(paths[0])
    return [path for path in paths if not path.is_dir()]


def read_files(paths: list[Path], taken: list[str]) -> list[StudentFile]:
    """Read files, and give each a short name that is unique and not among `taken`."""
    names = list(taken)
    for name in short_names([path.absolute() for path in paths]):
        names.append(unused_name(name, names))
    return list(map(_read, names[len(taken) :], paths))


def read_start(path: Path, count: int) -> bytes:
    """Return at most `count` bytes from the start of a file, or raise OSError."""
    with path.open("rb") as file:
        return file.read(count)


def load_assignment(word: str) -> Assignment:
    """Return the assignment that `word` gives by name or by path, or raise UsageError."""
    if name := built_in_name(word):
        return built_in(name)
    path = Path(os.path.expanduser(word))
    if not os.path.isfile(path):
        names = ", ".join(BUILT_IN)
        raise UsageError(f"{harmless(word)} is neither a file nor a built-in assignment ({names}).")
    try:
        return assignment_in(_read(path.stem, path))
    except AssignmentError as error:
        raise UsageError(f"{harmless(word)} cannot be used. {error}") from None


def csv_path(word: str) -> Path:
    """Check for argparse that a CSV file can be written, before minutes are spent on results."""
    path = Path(os.path.expanduser(word))
    if path.suffix.lower() in (".py", ".toml", ".ipynb", ".zip"):
        raise argparse.ArgumentTypeError(f"{word} would be overwritten; name a .csv file")
    try:
        is_new = not os.path.lexists(path)
        path.open("a").close()
        if is_new:
            path.unlink()
    except OSError as error:
        raise argparse.ArgumentTypeError(f"cannot write to {word}: {error.strerror}") from None
    return path


def folder_path(word: str) -> Path:
    """Check for argparse that a folder can be written. The folder is not made yet."""
    path = Path(os.path.expanduser(word))
    nearest = next(one for one in (path, *path.absolute().parents) if os.path.lexists(one))
    if not (word and nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise argparse.ArgumentTypeError(f"cannot write to the folder {word}")
    return path


def write_text(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", errors="replace", newline="")
    except OSError as error:
        raise UsageError(f"Cannot write to {harmless(str(path))}: {error.strerror}.") from None


def _python_files_in(folder: Path) -> list[Path]:
    """Return a folder's Python files, and tell the user what is left out.

    Subfolders are not searched, since a virtual environment there may hold thousands of files.
    """
    try:
        paths = sorted(one for one in folder.iterdir() if not one.name.startswith((".", "__")))
    except OSError as error:
        raise UsageError(f"Cannot read {harmless(str(folder))}: {error.strerror}.") from None
    # Notepad adds .txt to a name.
    files = [
        one for one in paths if one.name.lower().endswith((".py", ".py.txt")) and one.is_file()
    ]
    if others := [one.name + os.sep * one.is_dir() for one in paths if one not in files]:
        names = some_of(others)
        advice = f" For files in subfolders, add {folder / '*' / '*.py'}" * any(
            name.endswith(os.sep) for name in others
        )
        print(harmless(f"Left out of {folder}, as no .py files: {names}.{advice}"), file=sys.stderr)
    return files


def _read(name: str, path: Path) -> StudentFile:
    try:
        return read_file(name, read_start(path, FILE_BYTES + 1))
    except OSError as error:
        return StudentFile(name, "", f"The file cannot be read: {error.strerror}.")
