"""Why a student's code gave no answer that can be used."""

from enum import StrEnum

RECURSION_ADVICE = (
    "A function keeps calling itself. Does it stop at a finished game, and does each call get"
    " closer to that?"
)


class Kind(StrEnum):
    NONSENSE = "nonsense"  # It returned, but not a legal move.
    ERROR = "error"
    RUNAWAY = "runaway"  # It had to be ended, or ended its own interpreter.


class FaultError(Exception):
    """`line` is in the student's main file, or 0. `trace` lists their own calls that led there.

    `raised` names the built-in class of the exception that the code raised, if it raised one.
    """

    def __init__(
        self, kind: Kind, reason: str, line: int = 0, trace: str = "", raised: str = ""
    ) -> None:
        super().__init__(f"Line {line}: {reason}" if line else reason)
        self.kind, self.reason, self.line, self.trace = kind, reason, line, trace
        self.raised = raised
