"""What every puzzle on the board has in common. The game and the score wait, untouched."""

from ttt.puzzles.catalog import set_of
from ttt.puzzles.classic import Answer
from ttt.puzzles.daily import daily_number
from ttt.rules.errors import IllegalMoveError
from ttt.rules.moves import Move
from ttt.rules.state import GameState
from ttt.sentences import joined, say
from ttt.web.activity import Caption, Exercise
from ttt.web.model import WON, Button, Card
from ttt.web.scene import Scene


class Attempt(Exercise):
    """Only right moves reach the board, so the task, Hint and another try hold after a wrong one.

    `length` counts the solver's moves. A position that came in a link has no `number`.
    """

    link: str

    def __init__(self, scene: Scene, game: GameState, length: int, number: int | None) -> None:
        self.game, self.title = game, _title(scene, number)
        self._scene, self._length, self._number = scene, length, number
        self._start = len(game.moves)
        self._mistake: Move | None = None

    def judge(self, move: Move) -> Answer:
        """Of a legal move, with the solver to play."""
        raise NotImplementedError

    def describe(self, caption: Caption) -> None:
        """Fill in the task, or how it was done."""
        raise NotImplementedError

    @property
    def played(self) -> list[Move]:
        return list(self.game.moves)[self._start :]

    @property
    def moves_left(self) -> int:
        return self._length - (len(self.played) + 1) // 2

    @property
    def is_players_turn(self) -> bool:
        return len(self.played) % 2 == 0

    def play(self, move: Move) -> None:
        if not self.moves_left:
            raise IllegalMoveError(say("This puzzle is solved. Undo lets you try it again."))
        if not self.is_players_turn:
            raise IllegalMoveError(say("Wait for {mark} to reply.", mark=self.game.current_player))
        self.game.after(move)  # The rules refuse a move before the puzzle does.
        answer = self.judge(move)
        self._mistake = None if answer.right else move
        if not answer.right:
            self._scene.notes.card = None  # A small phone has no room for a hint as well.
            raise IllegalMoveError(answer.text)
        self.game.add_move(move)
        if not self.moves_left and self._number is not None:
            settings = self._scene.library.settings
            settings.solved = sorted(set(settings.solved + [self._number]))

    def undo(self) -> bool:
        """A wrong try, or else the solver's last move with its reply."""
        count = 0 if self._mistake else min(len(self.played), 2 if self.is_players_turn else 1)
        had_mistake, self._mistake = bool(self._mistake), None
        for _ in range(count):
            self.game.undo_last()
        return had_mistake or count > 0

    def caption(self) -> Caption:
        caption, is_solved = Caption(say("Puzzles"), self.title), not self.moves_left
        caption.mistake, caption.names_squares = self._mistake, bool(self._mistake)
        caption.can_undo = bool(self._mistake or self.played)
        self.describe(caption)
        onward = self._way_on(is_solved)
        if is_solved:
            caption.detail, caption.outcome = say("Solved!"), WON
            caption.no_hint = say("This puzzle is solved, so there is no move to hint at.")
        if is_solved and self._number is not None and not onward:
            caption.pinned = joined(caption.pinned, say("That was the last one!"))
        if not self._scene.notes.link:  # A small phone needs the room for sharing's own buttons.
            listed = "" if self._number is None else set_of(self._number).name
            onward.append(Button(say("List"), "puzzles", listed, say("List of puzzles")))
        caption.card = Card(caption.card.text, onward + [Button(say("Back to my game"), "leave")])
        return caption

    def _way_on(self, is_solved: bool) -> list[Button]:
        """To the set's next unsolved puzzle; and once all are solved, to the next in order."""
        if self._number is None:
            return []
        puzzles = set_of(self._number)
        following = puzzles.next_unsolved(self._scene.library.settings.solved, self._number)
        if following is None and self._number + 1 in puzzles.numbers:
            following = self._number + 1
        label = say("Next puzzle") if is_solved else say("Skip")
        button = Button(label, "puzzle", str(following), main=is_solved)
        return [] if following is None else [button]


def _title(scene: Scene, number: int | None) -> str:
    if number is None:
        return say("A puzzle")
    puzzles = set_of(number)
    facts = {"number": puzzles.place_of(number), "count": len(puzzles.numbers)}
    if number == daily_number(int(scene.host.now())):
        return say("Today’s puzzle")
    return say("Puzzle {number} of {count}", **facts)
