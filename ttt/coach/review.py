"""Judge every move of a game, first quickly and then with care, and find its turning points.

The stages are `sketch`, `find_headline` and `finish`. Each may be cancelled at any `await`. When it
is run again, it goes on from where it stopped.
"""

from typing import TYPE_CHECKING

from ttt.coach.evaluation import seen_by
from ttt.coach.mistakes import Mistake, check_move
from ttt.coach.scoresheet import Scoresheet
from ttt.levels import is_solved
from ttt.rules.marks import other, player_of

if TYPE_CHECKING:
    from collections.abc import Callable

    from ttt.coach.appraisal import Adviser
    from ttt.rules.moves import Move
    from ttt.rules.state import GameState

# Each pair has the seconds for the whole game, and the most for one position.
_SKETCH_SECONDS = (2, 0.1)
_FINE_SECONDS = (25, 0.4)
# Estimates vary, so a drop below CLEAR_DROP is no turning point. SLIGHT_DROP is enough for a move
# that makes or spoils a proof, and for a loser's first mistake.
CLEAR_DROP = 0.12
SLIGHT_DROP = 0.05
# These limits are for each side. They apply in unsolved games, where a check takes seconds.
_MOST_MISTAKES = 3
_MOST_CHECKS = 6


class Review(Scoresheet):
    """A review is a scoresheet that also finds the mistakes.

    The first `placed` moves were set up and not played, so they are not judged.
    """

    def __init__(self, game: "GameState", winner: str = "", placed: int = 0) -> None:
        self.placed, self.winner, self.is_exact = placed, winner, is_solved(game.rules)
        self.mistakes: dict[int, Mistake] = {}
        self.once_blamed: set[int] = set()  # A deeper look may have cleared some of these.
        self.is_done = self._is_refined = False
        self._on_news: Callable[[], None] = lambda: None
        self._game = game.copy()
        self._refined: set[int] = set()
        self._checked: set[int] = set()
        self._rechecked: set[int] = set()
        self.missed_block = None if self.is_exact else _missed_block(game, placed)
        super().__init__(game)

    def watch(self, on_news: "Callable[[], None]") -> None:
        """Have `on_news` called after every change, in place of any earlier watcher."""
        self._on_news = on_news

    def note(self, index: int, score: float, is_proved: bool) -> None:
        """Record a score, and forget any mistake that proofs show to have made no difference."""
        super().note(index, score, is_proved)
        for at in list(self.mistakes):
            if at in self.proved and at + 1 in self.proved and not self.drop(at):
                del self.mistakes[at]

    async def sketch(self, engine: "Adviser", clock: "Callable[[], float]") -> None:
        """Give every position a quick score.

        It works backwards, so that what is proved of the ending helps with the moves before it.
        """
        left = [index for index in self._backwards() if index not in self.scores]
        whole, each = _SKETCH_SECONDS
        deadline = clock() + whole * len(left) / len(self._backwards())
        for done, index in enumerate(left):
            share = max(0.0, deadline - clock()) / (len(left) - done)
            await self._assess(index, engine, min(each, share))

    async def find_headline(self, engine: "Adviser", sides: str) -> None:
        """Check the likeliest mistakes of `sides` until one is confirmed. On 3×3, check all."""
        while self.is_exact or not self.headline(sides):
            suspects = self._suspects("XO" if self.is_exact else sides)
            if not suspects:
                return
            await self._check(suspects[0], engine)

    async def finish(self, engine: "Adviser") -> None:
        """Score the unproved positions again with more time, and check the remaining suspects."""
        whole, each = _FINE_SECONDS
        seconds = min(each, whole / len(self._backwards()))
        if not self._is_refined:
            for index in self._backwards():
                if index not in self._refined and index not in self.proved:
                    await self._assess(index, engine, seconds)
                    self._refined.add(index)
            # A check that was made without this hindsight may have cleared a move wrongly.
            self._checked, self._is_refined = set(self.mistakes), True
        while True:
            outdated = sorted(filter(self._is_outdated, set(self.mistakes) - self._rechecked))
            due = self._suspects("XO") + outdated
            if not due:
                break
            await self._check(due[0], engine)
            self._rechecked.update(set(due[:1]) & set(outdated))
        self.is_done = True

    def headline(self, sides: str) -> Mistake | None:
        """Return the mistake of `sides` that mattered most, if any. A winner's matter least."""
        own = [one for one in self.mistakes.values() if one.player in sides]
        ranked = [(one.player != self.winner, self._weight(one), one.index) for one in own]
        return self.mistakes[max(ranked)[2]] if own else None

    def position(self, index: int) -> "GameState":
        game = self._game
        while len(game.moves) > index:
            game.undo_last()
        for move in self.moves[len(game.moves) : index]:
            game.add_move(move)
        return game.copy()

    def _weight(self, mistake: Mistake) -> float:
        """Return how much a mistake counts when the headline is chosen.

        In a solved game all count the same, so the last mistake is chosen.
        """
        return 0 if self.is_exact else mistake.cost

    def _backwards(self) -> range:
        return range(len(self.moves), self.placed - 1, -1)

    async def _assess(self, index: int, engine: "Adviser", seconds: float) -> None:
        game = self.position(index)
        self.learn(game, await engine.assess(game, seconds))
        self._on_news()

    def _suspects(self, sides: str) -> list[int]:
        """Return the moves still worth a check, a loser's first and then the costliest."""
        ranked = []
        for mark in sides:
            found = len([one for one in self.mistakes.values() if one.player == mark])
            checks = len([index for index in self._checked if player_of(index) == mark])
            if self.is_exact or (found < _MOST_MISTAKES and checks < _MOST_CHECKS):
                ranked += [
                    (mark != self.winner, self.drop(index), index)
                    for index in range(self.placed, len(self.moves))
                    if player_of(index) == mark and index not in self._checked
                    if self.drop(index) >= self._least_drop(index)
                ]
        return [one[2] for one in sorted(ranked, reverse=True)]

    def _is_outdated(self, index: int) -> bool:
        found = self.mistakes[index]
        proofs = (index in self.proved, index + 1 in self.proved)
        has_new_proof = proofs != (found.is_proved_before, found.is_proved_after)
        return has_new_proof or abs(self.drop(index) - found.cost) >= SLIGHT_DROP

    def _least_drop(self, index: int) -> float:
        mark = player_of(index)
        is_unexplained = self.winner == other(mark) and not self.headline(mark)
        changes_proof = (index in self.proved) != (index + 1 in self.proved)
        return SLIGHT_DROP if is_unexplained or changes_proof else CLEAR_DROP

    async def _check(self, index: int, engine: "Adviser") -> None:
        game = self.position(index)
        found = await check_move(game, self.moves[index], engine)
        self._checked.add(index)
        self.mistakes.pop(index, None)
        self.best[index] = found.better
        if found.after:
            self.learn(game.after(found.move), found.after.assessment)
        self.note(index + 1, seen_by(found.player, found.kept), found.is_proved_after)
        self.note(index, seen_by(found.player, found.had), found.is_proved_before)
        if min(found.cost, self.drop(index)) >= self._least_drop(index):
            self.mistakes[index] = found
            self.once_blamed.add(index)
        self._on_news()


def _missed_block(game: "GameState", placed: int) -> "Move | None":
    """Return the winning square, if the loser could have taken it and so played on.

    The scores cannot show this mistake in a position that was already lost against perfect play.
    In four in a row, the second player's position is such from the first move.
    """
    if len(game.moves) < placed + 2 or not game.last_player_won():
        return None
    square, before = game.moves.top(), game.copy()
    before.undo_last()
    before.undo_last()
    if square not in before.legal_moves():
        return None
    before.add_move(square)
    for reply in before.legal_moves():
        before.add_move(reply)
        if before.last_player_won():
            return None
        before.undo_last()
    return square
