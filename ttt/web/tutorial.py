"""Ultimate in five moves. Like a puzzle it borrows the board, and the game waits."""

from typing import TYPE_CHECKING, NamedTuple

from ttt.match.link import write_fragment
from ttt.rules.errors import IllegalMoveError
from ttt.rules.moves import Move
from ttt.rules.notation import is_number, read_moves
from ttt.rules.state import replay
from ttt.sentences import as_sentence, say
from ttt.web.activity import Caption, Exercise
from ttt.web.model import WON, Button, Card
from ttt.web.scene import Scene

if TYPE_CHECKING:
    from ttt.web.intents import Handlers

# Every lesson is a position of this game, so many moves in.
_GAME = "f4g3c8g4a1b2d4c3g8b5e4f3h8c9i8h5a2a4a3"
# Unless it `is_free`, a lesson wants the game's own next move.
Lesson = NamedTuple("Lesson", [("moves", int), ("is_free", bool), ("task", str), ("praise", str)])
_LESSONS = (
    Lesson(
        0,
        False,
        say("Nine small boards make one big one. Play the glowing square, f4."),
        say("You played a top right square. So O must play in the top right board."),
    ),
    Lesson(
        2,
        True,
        say("O played a bottom left square. So you must play in the bottom left board."),
        say("Good. The frame shows where your square has sent O."),
    ),
    Lesson(
        10,
        False,
        say("Later in a game. Three in a row wins a small board: play the glowing square, e4."),
        say("The centre board is yours! Nobody can play in it now."),
    ),
    Lesson(
        16,
        True,
        say("Later still. O sent you to the centre, which is closed. So play in any open board."),
        say("Good. Take care not to give O a free choice like that."),
    ),
    Lesson(
        18,
        False,
        say("Another game. Three small boards in a row win it: play the glowing square, a3."),
        say("You won! Now you know how to play ultimate."),
    ),
)


class Tutorial:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.handlers: Handlers = {"tutorial": self._open}

    def _open(self, number: str) -> None:
        step = self._scene.activity = Step(int(number) % len(_LESSONS) if is_number(number) else 0)
        self._scene.notes.arrival = as_sentence(step.title)


class Step(Exercise):
    """One lesson on the board."""

    link = write_fragment([("rules", "ultimate")])

    def __init__(self, number: int) -> None:
        self._number, self._lesson, moves = number, _LESSONS[number], read_moves(_GAME)
        self._wanted = None if self._lesson.is_free else moves[self._lesson.moves]
        self.game = replay("ultimate", moves[: self._lesson.moves])
        self.bookmark = f"tutorial {number}"
        self.title = say("Lesson {number} of {count}", number=number + 1, count=len(_LESSONS))

    @property
    def is_players_turn(self) -> bool:
        return len(self.game.moves) == self._lesson.moves

    def play(self, move: Move) -> None:
        if not self.is_players_turn:
            raise IllegalMoveError(say("Press Next to go on."))
        if self._wanted and move != self._wanted:
            raise IllegalMoveError(say("Not that one: play the glowing square."))
        self.game.add_move(move)

    def undo(self) -> bool:
        return not self.is_players_turn and self.game.undo_last()

    def caption(self) -> Caption:
        caption, is_done = Caption(say("Tutorial"), self.title), not self.is_players_turn
        onward = Button(say("Next"), "tutorial", str(self._number + 1), main=True)
        if self._number + 1 == len(_LESSONS):
            onward = Button(say("Play ultimate"), "rules", "ultimate", main=True)
        caption.pinned = self._lesson.praise if is_done else self._lesson.task
        caption.advised, caption.can_undo = None if is_done else self._wanted, is_done
        caption.outcome = WON if self.game.winner() else ""
        caption.card = Card("", [onward.only_if(is_done), Button(say("Leave"), "leave")])
        return caption
