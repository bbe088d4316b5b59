"""The state of one study: where the player is, and what has been shown to them."""

from typing import TYPE_CHECKING

from ttt.match.fields import derived_key
from ttt.match.record import PLAYED, Record
from ttt.rules.marks import O, X
from ttt.web.study.variations import Variations

if TYPE_CHECKING:
    from ttt.coach.mistakes import Mistake
    from ttt.coach.review import Review
    from ttt.rules.moves import Move


def id_for_study(record: Record) -> str:
    """Of a game that was set up, pasted or sent only to be studied."""
    return derived_key(record.rules, record.moves, str(record.placed))


class Session:
    """A review is a study that sets each turning point as a task, and on 3×3 keeps things plain."""

    def __init__(self, record: Record, review: "Review", is_review: bool) -> None:
        self.lines, self.review, self.is_review = Variations(record), review, is_review
        self.is_plain = is_review and review.is_exact
        is_alone = record.origin == PLAYED and record.setup[1] != "human"
        self.sides = record.you if is_alone else X + O  # Whose mistakes come first.
        self.is_a_copy = record.id == id_for_study(record)
        self.leads = False  # It goes to the worst mistake, unless the player moves first.
        self.title = ""  # Of an engine's line that is being stepped through.
        self.is_veiled = False
        self.revealed: set[int] = set()
        self.answers: dict[tuple[int, Move], str] = {}  # To tries at a better move.

    @property
    def mistake(self) -> "Mistake | None":
        """The one that is about to be made on the board."""
        return self.review.mistakes.get(self.lines.shown) if self.lines.start is None else None

    @property
    def attempt(self) -> "tuple[Mistake, Move] | None":
        """If the last move was played in the place of a mistake: both."""
        lines = self.lines
        mistake = self.review.mistakes.get(lines.fork)
        if not mistake or self.title or lines.shown != lines.fork + 1:
            return None
        return (mistake, lines.path[-1]) if lines.path[-1] != mistake.move else None
