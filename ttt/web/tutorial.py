"""Teach ultimate in five lessons of one move each. The tab's game stays as it is."""

from ttt.match.link import write_fragment
from ttt.rules.errors import IllegalMoveError
from ttt.rules.moves import Move
from ttt.rules.notation import is_number, read_moves
from ttt.rules.position import is_free_choice
from ttt.rules.state import replay
from ttt.sentences import as_sentence, say
from ttt.web.activity import LESSON, ActivityView, Exercise
from ttt.web.model import WON, Button, Card
from ttt.web.scene import Feature

# Every lesson is a position from this game.
_GAME = "f4g3c8g4a1b2d4c3g8b5e4f3h8c9i8h5a2a4a3"
# Each lesson has a task, and praise for doing it. Its key is the number of moves before it.
_LESSONS = {
    0: (
        say("Nine small boards make one big one. Play the glowing square, f4."),
        say("You played a top right square. So O must play in the top right board."),
    ),
    2: (
        say("O played a bottom left square. So you must play in the bottom left board."),
        say("Good. The frame shows where your square has sent O."),
    ),
    10: (
        say("Later in a game. Three in a row wins a small board: play the glowing square, e4."),
        say("The centre board is yours! Nobody can play in it now."),
    ),
    16: (
        say("Later still. O sent you to the centre, which is closed. So play in any open board."),
        say("Good. A closed board gives a free choice, so watch where you send O."),
    ),
    18: (
        say("Another game. Three small boards in a row win it: play the glowing square, a3."),
        say("You won! Now you know how to play ultimate."),
    ),
}
_FREE_CHOICES = (2, 16)  # The other lessons want the game's own next move.


class Tutorial(Feature):
    def on_tutorial(self, number: str = "", *_: str) -> None:
        lesson = TutorialLesson(int(number) % len(_LESSONS) if is_number(number) else 0)
        self._scene.enter(lesson)
        self._scene.announce(as_sentence(lesson.title))


class TutorialLesson(Exercise):
    """A lesson is the activity that shows one position and asks for one move."""

    kind, link = LESSON, write_fragment([("rules", "ultimate")])

    def __init__(self, number: int) -> None:
        self._number, self._start, moves = number, sorted(_LESSONS)[number], read_moves(_GAME)
        self._wanted = None if self._start in _FREE_CHOICES else moves[self._start]
        self.game = replay("ultimate", moves[: self._start])
        self.bookmark = f"tutorial {number}"
        self.title = say("Lesson {number} of {count}", number=number + 1, count=len(_LESSONS))

    @property
    def is_players_turn(self) -> bool:
        return len(self.game.moves) == self._start

    def play(self, move: Move) -> None:
        if not self.is_players_turn:
            raise IllegalMoveError(say("Press Next to go on."))
        if self._wanted and move != self._wanted:
            raise IllegalMoveError(say("Not that one: play the glowing square."))
        self.game.add_move(move)

    def undo(self) -> bool:
        return not self.is_players_turn and self.game.undo_last()

    def view(self) -> ActivityView:
        view, is_done = ActivityView(say("Tutorial"), self.title), not self.is_players_turn
        onward = Button(say("Next"), "tutorial", str(self._number + 1), main=True)
        if self._number + 1 == len(_LESSONS):
            onward = Button(say("Play ultimate"), "rules", "ultimate", main=True)
        task, praise = _LESSONS[self._start]
        if is_done and is_free_choice(self.game.regions()):
            praise = say("That square points at a closed board, so now O has a free choice.")
        view.pinned = praise if is_done else task
        view.cues = {self._wanted: "advised"} if self._wanted and not is_done else {}
        view.can_undo = is_done
        view.outcome = WON if self.game.winner() else ""
        view.card = Card("", [onward.only_if(is_done)])
        view.actions, view.way_out = ("undo",), Button(say("Leave"), "leave")
        return view
