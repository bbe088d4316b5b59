"""Why a student's function gave no answer that can be used."""

from enum import StrEnum


class Kind(StrEnum):
    NONSENSE = "nonsense"  # It returned, but not a result or a legal move.
    ERROR = "error"
    RUNAWAY = "runaway"  # It had to be ended, or ended its own interpreter.


class FaultError(Exception):
    """`line` is in the student's file, or 0. `trace` lists their own calls that led there."""

    def __init__(self, kind: Kind, reason: str, line: int = 0, trace: str = "") -> None:
        super().__init__(f"Line {line}: {reason}" if line else reason)
        self.kind, self.reason, self.line, self.trace = kind, reason, line, trace
