"""A student's file, from its bytes."""

import io
import json
from dataclasses import dataclass

from ttt.classroom.limits import FILE_BYTES

TOO_LARGE = f"The file is larger than {FILE_BYTES:,} bytes."


@dataclass(frozen=True)
class StudentFile:
    """`name` has no `.py`. A file with a `problem` is never run, but keeps its row in a table."""

    name: str
    text: str
    problem: str = ""


def read_file(name: str, data: bytes) -> StudentFile:
    """A caller need read no more than one byte past FILE_BYTES."""
    if len(data) > FILE_BYTES:
        return StudentFile(name, "", TOO_LARGE)
    text = io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data), "replace").read()
    if "\0" in text:
        return StudentFile(name, "", "The file is not plain text. Save it as a .py file.")
    return StudentFile(name, text)
