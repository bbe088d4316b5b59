"""The files that a command names, to read and to write."""

import argparse
import glob
import os
from collections import Counter
from pathlib import Path

from ttt.classroom.files import StudentFile, read_file
from ttt.classroom.limits import FILE_BYTES
from ttt.classroom.text import harmless, plain_name, unused_name


class UsageError(Exception):
    """The command cannot be carried out as it was given."""


def paths_meant(word: str) -> list[Path]:
    """A folder stands for its .py files. Windows leaves `*` and `~` for the program to expand."""
    path = Path(os.path.expanduser(word))
    if word and os.path.isdir(path):
        return sorted(one for one in path.iterdir() if _is_python(one))
    if word and os.path.exists(path):
        return [path]
    return sorted(Path(one) for one in glob.glob(str(path)) if os.path.isfile(one))


def read_files(paths: list[Path], taken: list[str]) -> list[StudentFile]:
    """Each is named by its stem, and with its folder's name if that is not enough."""
    stems, names = Counter(path.stem for path in set(paths)), list(taken)
    for path in paths:
        folder = f"{path.absolute().parent.name}/" * (stems[path.stem] > 1)
        names.append(unused_name(plain_name(folder + path.stem), names))
    return list(map(_read, names[len(taken) :], paths))


def csv_path(word: str) -> Path:
    """For argparse. Checked at the start, since the results may be minutes in the making."""
    path = Path(os.path.expanduser(word))
    if path.suffix.lower() == ".py":
        raise argparse.ArgumentTypeError(f"{word} would be overwritten; name a .csv file")
    try:
        is_new = not os.path.lexists(path)
        path.open("a").close()
        if is_new:
            path.unlink()
    except OSError as error:
        raise argparse.ArgumentTypeError(f"cannot write to {word}: {error.strerror}") from None
    return path


def write_csv(path: Path, text: str) -> None:
    try:
        path.write_text(text, encoding="utf-8", newline="")
    except OSError as error:
        raise UsageError(f"Cannot write to {harmless(str(path))}: {error.strerror}.") from None


def _is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py" and not path.name.startswith(".") and path.is_file()


def _read(name: str, path: Path) -> StudentFile:
    try:
        with path.open("rb") as file:
            return read_file(name, file.read(FILE_BYTES + 1))
    except OSError as error:
        return StudentFile(name, "", f"The file cannot be read: {error.strerror}.")
