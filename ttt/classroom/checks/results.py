"""What a check has found."""

from dataclasses import dataclass, field

from ttt.classroom.faults import FaultError
from ttt.classroom.student import Reply
from ttt.classroom.text import TERMINAL_CODE, harmless
from ttt.rules.state import GameState

_MOST_PRINTED = 1500


@dataclass(frozen=True)
class Miss:
    """Why a criterion was missed: two sentences, and the simplest case that shows it."""

    got: str
    expected: str = ""
    fault: FaultError | None = field(default=None, compare=False)
    cells: str = ""  # A board, on which the squares `played` and `good` are pointed out.
    played: int | None = None
    good: tuple[int, ...] = ()
    calls: tuple[str, ...] = ()  # Lines of Python that lead to it.
    transcript: tuple[tuple[str, str | None], ...] = ()  # What was printed, and then typed.
    printed: str = ""
    wanted: str = ""  # What should have been printed.
    is_consequence: bool = False  # It is missed only because something else is.


NOT_REACHED = Miss("This was not tested, since the test was given up.", is_consequence=True)


@dataclass(frozen=True)
class LostGame:
    game: GameState
    mark: str  # The bot's.


@dataclass
class CheckResult:
    """A criterion that is not among the `misses` is met."""

    misses: dict[str, Miss] = field(default_factory=dict)
    count: tuple[int, int] | None = None  # The positions that were right, and all of them.
    lost: LostGame | None = None


def shown_print(text: str) -> str:
    """What code has printed, cut to a length that a person would read."""
    plain = TERMINAL_CODE.sub("", text)
    if len(plain) > _MOST_PRINTED:
        plain = f"{plain[: _MOST_PRINTED // 2]}\n[…]\n{plain[-_MOST_PRINTED // 2 :]}"
    return harmless(plain.replace("\r\n", "\n").replace("\r", "\n"))


def all_printed(reply: Reply) -> str:
    return shown_print("".join(reply.printed)).rstrip()
