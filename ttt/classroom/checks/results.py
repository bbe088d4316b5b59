"""Hold what a check has found."""

from dataclasses import dataclass, field

from ttt.classroom.faults import FaultError
from ttt.classroom.student import Reply
from ttt.classroom.text import TERMINAL_CODE, harmless
from ttt.rules.state import GameState

_MOST_PRINTED = 1500


@dataclass(frozen=True)
class Miss:
    """A miss says why a criterion was not met, and holds the simplest case that shows it."""

    got: str
    expected: str = ""
    fault: FaultError | None = field(default=None, compare=False)
    cells: str = ""  # This board is shown, with the squares `played` and `good` pointed out.
    played: int | None = None
    good: tuple[int, ...] = ()
    calls: tuple[str, ...] = ()  # These lines of Python reproduce the miss.
    transcript: tuple[tuple[str, str | None], ...] = ()  # Each pair has output, and then input.
    printed: str = ""
    wanted: str = ""  # This should have been printed.
    is_consequence: bool = False  # It is missed only because something else is.


NOT_REACHED = Miss("This was not tested, since the test was given up.", is_consequence=True)


@dataclass(frozen=True)
class LostGame:
    game: GameState
    mark: str  # The bot played this mark.


@dataclass
class CheckResult:
    """A check's result lists the criteria that were missed. All the others are met."""

    misses: dict[str, Miss] = field(default_factory=dict)
    count: tuple[int, int] | None = None  # It counts the right positions, and all positions.
    lost: LostGame | None = None


def shown_print(text: str) -> str:
    """Return a program's output without terminal codes, and cut to a readable length."""
    plain = TERMINAL_CODE.sub("", text)
    if len(plain) > _MOST_PRINTED:
        plain = f"{plain[: _MOST_PRINTED // 2]}\n[…]\n{plain[-_MOST_PRINTED // 2 :]}"
    return harmless(plain.replace("\r\n", "\n").replace("\r", "\n"))


def all_printed(reply: Reply) -> str:
    return shown_print("".join(reply.printed)).rstrip()
