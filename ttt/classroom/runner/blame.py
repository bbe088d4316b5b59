"""Turn an exception into a fault that shows the student's own lines, and none of ours."""

import itertools
import re
import sys
import traceback
from collections.abc import Mapping
from types import FrameType

from ttt.classroom.faults import RECURSION_ADVICE, FaultError, Kind
from ttt.classroom.limits import MEMORY_MEGABYTES

MAIN_FILE = "<your file>"
_TOP = "<module>"
_NEWER_SYNTAX = ". Python 3.12 allows more in an f-string, so try the page or a newer Python."
_MOST_CALLS = 6
_MOST_CHARACTERS = 400


class InputNeeded(BaseException):
    """This exception stops code that asks for input when there is no line to give it."""


def file_beside(module: str) -> str:
    """Return the file name under which a module that the main file imports is compiled."""
    return f"<your {module}.py>"


def own_lines() -> list[int]:
    """Return the numbers of the student's lines on the call stack, innermost first, each once."""
    lines = []
    frame: FrameType | None = sys._getframe(1)
    while frame:
        if frame.f_code.co_filename.startswith("<your "):
            lines.append(frame.f_lineno)
        frame = frame.f_back
    return list(dict.fromkeys(lines))


def blame(error: BaseException, sources: Mapping[str, str]) -> FaultError:
    """Return the fault for an exception, with its reason and the student's calls that led to it.

    `sources` maps the name under which each of the student's files was compiled to its text.
    """
    frames = [
        (frame.f_code.co_filename, frame.f_code.co_name, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    if isinstance(error, SyntaxError):
        frames.append((error.filename or "", _TOP, error.lineno or 1))
    # A recursion counts once.
    calls = [call for call, _ in itertools.groupby(frames) if call[0] in sources][-_MOST_CALLS:]
    trace = "\n".join(_step(*call, sources)[:_MOST_CHARACTERS] for call in calls)
    reason, (file, _, line) = _reason(error)[:_MOST_CHARACTERS], (calls or [(MAIN_FILE, "", 0)])[-1]
    if file != MAIN_FILE:
        reason, line = f"Line {line} of {_shown_name(file)}: {reason}", 0
    built_in = next(kind for kind in type(error).__mro__ if kind.__module__ == "builtins")
    raised = built_in.__name__ if isinstance(error, Exception) else ""
    kind = Kind.RUNAWAY if isinstance(error, MemoryError) else Kind.ERROR
    return FaultError(kind, reason, line, trace, raised)


def _step(file: str, function: str, line: int, sources: Mapping[str, str]) -> str:
    where = f" of {_shown_name(file)}" * (file != MAIN_FILE) + f", in {function}" * (
        function != _TOP
    )
    return f"line {line}{where}: " + "".join(sources[file].split("\n")[line - 1 : line]).strip()


def _shown_name(file: str) -> str:
    return file.removeprefix("<your ").removesuffix(">")


def _reason(error: BaseException) -> str:
    if isinstance(error, InputNeeded):
        return "It asked for input, but this function should only use its arguments."
    if isinstance(error, SystemExit):
        return "It called exit, where it should return its answer."
    if isinstance(error, MemoryError):
        return f"It needed more than {MEMORY_MEGABYTES} MB of memory. Does a list grow for ever?"
    if isinstance(error, RecursionError):
        return f"RecursionError. {RECURSION_ADVICE}"
    if isinstance(error, SyntaxError):
        may_be_newer = sys.version_info < (3, 12) and re.search("\\bf[\"']", error.text or "")
        return f"{type(error).__name__}: {error.msg}" + _NEWER_SYNTAX * bool(may_be_newer)
    # This form has Python's own advice, such as "Did you mean: 'board'?".
    summary = traceback.TracebackException(type(error), error, error.__traceback__, limit=0)
    reason = next(summary.format_exception_only()).strip()
    if isinstance(error, ImportError) and re.search("tkinter|turtle|pygame", reason):
        reason += ". A program cannot open a window here. Use print and input."
    elif isinstance(error, ModuleNotFoundError):
        reason += ". Only Python's standard library is sure to be here."
    return reason.removeprefix(f"{type(error).__module__}.")
