"""An exception as the student should see it: their own lines, and none of ours."""

import itertools
import traceback

from ttt.classroom.faults import FaultError, Kind
from ttt.classroom.limits import FLOOD_CHARACTERS
from ttt.classroom.runner.streams import AskedForInput, Flooded

FILENAME = "<your file>"
FLOODED = f"It printed more than {FLOOD_CHARACTERS:,} characters in one call. Print less."
_GUARD = ' Code for playing by hand belongs under if __name__ == "__main__":'
_TOP = "<module>"
_MOST_CALLS = 6
_MOST_CHARACTERS = 400


def blame(error: BaseException, source: str) -> FaultError:
    frames = traceback.walk_tb(error.__traceback__)
    own = [
        (frame.f_code.co_name, at) for frame, at in frames if frame.f_code.co_filename == FILENAME
    ]
    calls = [call for call, _ in itertools.groupby(own)]  # A recursion counts once.
    if isinstance(error, SyntaxError) and error.filename == FILENAME:
        calls = [(_TOP, error.lineno or 1)]
    lines = source.split("\n")
    trace = [
        f"line {at}{f', in {name}' * (name != _TOP)}: {''.join(lines[at - 1 : at]).strip()}"
        for name, at in calls[-_MOST_CALLS:]
    ]
    return FaultError(
        Kind.RUNAWAY if isinstance(error, Flooded) else Kind.ERROR,
        _reason(error, is_loading=bool(calls) and calls[0][0] == _TOP)[:_MOST_CHARACTERS],
        calls[-1][1] if calls else 0,
        "\n".join(step[:_MOST_CHARACTERS] for step in trace),
    )


def _reason(error: BaseException, is_loading: bool) -> str:
    if isinstance(error, Flooded):
        return FLOODED
    if isinstance(error, AskedForInput):
        return "It asked for input, and nobody is there to type." + _GUARD * is_loading
    if isinstance(error, SystemExit):
        return "It called exit." + _GUARD * is_loading
    if isinstance(error, SyntaxError):
        return f"{type(error).__name__}: {error.msg}"
    # This form has Python's own advice, such as "Did you mean: 'board'?".
    summary = traceback.TracebackException(type(error), error, error.__traceback__, limit=0)
    return next(summary.format_exception_only()).strip().removeprefix(f"{type(error).__module__}.")
