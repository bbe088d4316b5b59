"""Describe why a student's code gave no usable answer.

This module is apart because both the referee and the runner import it.
"""

from enum import StrEnum

RECURSION_ADVICE = (
    "A function keeps calling itself. Does it stop at a finished game, and does each call get"
    " closer to that?"
)


class Kind(StrEnum):
    NONSENSE = "nonsense"  # The code ran, but gave an illegal move or broke a rule of style.
    ERROR = "error"  # The code raised an exception, or could not be loaded or called.
    RUNAWAY = "runaway"  # The code had to be ended, or ended its own interpreter.


class FaultError(Exception):
    """This error means that a student's code failed, or gave an answer that cannot be used.

    `line` is a line of the student's main file, or 0. `trace` lists the student's own calls that
    led there. If the code raised an exception, `raised` names its built-in class.
    """

    def __init__(
        self, kind: Kind, reason: str, line: int = 0, trace: str = "", raised: str = ""
    ) -> None:
        super().__init__(f"Line {line}: {reason}" if line else reason)
        self.kind, self.reason, self.line, self.trace = kind, reason, line, trace
        self.raised = raised
