"""Everything that the page shows. Intents change it, and the view reads it."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from ttt.coach.hints import Hint
    from ttt.match.match import Match
    from ttt.rules.moves import Move
    from ttt.rules.position import Rules
    from ttt.rules.state import GameState
    from ttt.web.coaching.puzzles import Attempt

# A message beside the board. Each button is a label and an intent.
Card = NamedTuple("Card", [("text", str), ("buttons", "list[tuple[str, str]]")])
# Words on an empty square. `tone` is win, draw or loss.
Label = NamedTuple("Label", [("tone", str), ("text", str), ("spoken", str)])


def is_roomy(rules: "Rules") -> bool:
    """Whether a square has room for a Label of whole words."""
    return max(rules.rows, rules.cols) <= 4


class Notes:
    """What is true of one position only."""

    def __init__(self) -> None:
        self.arrival = ""  # How the position came about, if not by a move. For screen readers.
        self.refusal = ""
        self.card: Card | None = None
        self.link_to_copy = ""
        self.aimed: Move | None = None  # By a first touch.
        self.pointed: Move | None = None  # By the mouse or the keyboard.
        self.advised: Move | None = None
        self.mistake: Move | None = None  # What a review blames.
        self.hint: Hint | None = None
        self.hints_asked = 0
        self.labels: dict[Move, Label] = {}
        self.legend = ""  # For the labels. Said only when there is nothing else to say.
        self.analysed = False


class Scene:
    def __init__(self, match: "Match") -> None:
        self.match = match
        self.puzzle: Attempt | None = None  # While there is one, it has the board.
        self.awaits_puzzle = False  # One from a link is on its way.
        self.notice = ""
        self.following = False  # Another tab made the last change, and moves for the computer.
        self.update_ready = False
        self.outdated = False  # The host no longer has this release's files.
        self._position: object = None
        self._notes = Notes()

    @property
    def game(self) -> "GameState":
        """The game on the board."""
        return self.puzzle.game if self.puzzle else self.match.game

    @property
    def is_players_turn(self) -> bool:
        return self.puzzle.is_open if self.puzzle else self.match.is_players_turn

    @property
    def notes(self) -> Notes:
        """The notes on the position shown. They are new whenever it is, so a slow task can tell
        by `scene.notes is notes` whether its answer still applies."""
        position = (self.match.timeline, self.puzzle, tuple(self.game.moves))
        if position != self._position:
            self._position, self._notes = position, Notes()
        return self._notes
