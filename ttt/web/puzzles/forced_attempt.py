"""A forced win on the board. The page defends from the stored solution."""

from typing import TYPE_CHECKING

from ttt import words
from ttt.match.link import write_fragment
from ttt.puzzles.advice import hint_at, why_wrong
from ttt.puzzles.catalog import set_of, win_in
from ttt.puzzles.classic import Answer
from ttt.rules.marks import player_of
from ttt.rules.moves import Move
from ttt.rules.notation import square_name, write_moves
from ttt.rules.state import GameState, replay
from ttt.sentences import listed, say, say_count
from ttt.web.activity import Caption
from ttt.web.model import Card
from ttt.web.puzzles.attempt import Attempt
from ttt.web.scene import Notes, Scene

if TYPE_CHECKING:
    from ttt.coach.hints import Hint
    from ttt.web.intents import Work

# An instant reply looks like part of the player's own move.
_PAUSE_SECONDS = 0.45


class ForcedAttempt(Attempt):
    """It goes on after `played`, as far as those moves are in the solution."""

    def __init__(self, scene: Scene, number: int, played: list[Move]) -> None:
        puzzles = set_of(number)
        puzzle = self._puzzle = puzzles.forced_win(number)
        super().__init__(scene, replay(puzzle.rules, puzzle.opening), puzzle.length, number)
        self.link = write_fragment([("puzzle", puzzles.name_of(number))])
        self._defending: Notes | None = None
        self._hints: dict[str, Hint] = {}  # By the moves played. Every drawing asks for one.
        for move in played:
            if move not in puzzle.next_moves(self.played):
                break
            self.game.add_move(move)

    @property
    def bookmark(self) -> str:
        return f"puzzle {self._number} {write_moves(self.played)}".strip()

    def judge(self, move: Move) -> Answer:
        if move in self._puzzle.next_moves(self.played):
            return Answer(True, "")
        return Answer(False, why_wrong(self.game, move, self.moves_left))

    def wake(self) -> "Work | None":
        notes = self._scene.notes
        if self.is_players_turn or not self.moves_left or notes is self._defending:
            return None
        self._defending = notes
        return self._defend(notes)

    def describe(self, caption: Caption) -> None:
        mark, left = player_of(len(self._puzzle.opening)), self.moves_left
        if not left:
            caption.pinned = say_count(
                "Right: you won in {count} move.",
                "Right: you won in {count} moves, against the longest defence.",
                self._length,
            )
        elif self.played:
            caption.detail = say_count("{count} move left", "{count} moves left", left)
            caption.pinned = say_count(
                "Right so far. Win as {mark} with your next move.",
                "Right so far. Win as {mark} in {count} more moves.",
                left,
                mark=mark,
            )
        else:
            caption.detail = win_in(left)
            caption.card = Card("" if self._mistake else words.goal(self.game.rules), [])
            caption.pinned = say_count(
                "{mark} to move: win in one move.",
                "{mark} to move: win in {count} moves.",
                left,
                mark=mark,
            )
        if left and self.game.marks_kept:
            caption.card, caption.names_squares = Card(_ages(self.game), []), True
        caption.hint = self._hint() if self.is_players_turn else None

    def _hint(self) -> "Hint":
        key = write_moves(self.played)
        if key not in self._hints:
            move = self._puzzle.next_moves(self.played)[0]
            self._hints[key] = hint_at(self.game, move, self.moves_left)
        return self._hints[key]

    async def _defend(self, notes: Notes) -> None:
        scene = self._scene
        await scene.host.sleep(_PAUSE_SECONDS)
        if scene.notes is notes:  # Undo and leaving both make new ones.
            self.game.add_move(self._puzzle.next_moves(self.played)[0])
            scene.note_moment()


def _ages(game: GameState) -> str:
    """The board shows only each side's oldest mark, and the solver has not seen the rest played."""
    squares = [square_name(move) for move in list(game.moves)[-2 * game.marks_kept :]]
    return say("Marks vanish in this order: {squares}.", squares=listed(squares))
