"""Judges every move of a game, coarsely and then finer, and finds its turning points.

Each stage may be dropped at any `await`. Run again, it goes on from where it was.
"""

from typing import TYPE_CHECKING

from ttt.coach.analysis import proved_outcome
from ttt.coach.evaluation import RESULTS, seen_by
from ttt.coach.mistakes import Mistake, check_move
from ttt.engine.verdict import SCORES
from ttt.levels import is_solved
from ttt.rules.marks import other, player_of

if TYPE_CHECKING:
    from collections.abc import Callable

    from ttt.coach.study import Adviser
    from ttt.engine.verdict import Assessment
    from ttt.rules.moves import Move
    from ttt.rules.state import GameState

# For the whole game, and at most for one position.
_SKETCH_SECONDS = (2, 0.1)
_FINE_SECONDS = (25, 0.4)
# Estimates wobble, so a smaller drop is no turning point. But a loser did go wrong somewhere.
CLEAR_DROP = 0.12
SLIGHT_DROP = 0.05
# For each side, where a check takes seconds.
_MOST_MISTAKES = 3
_MOST_CHECKS = 6


class Review:
    """A position is known by how many moves led to it. The first `placed` were never played.

    `on_news` is called whenever there is more to show.
    """

    def __init__(self, game: "GameState", winner: str = "", placed: int = 0) -> None:
        self.moves, self.placed, self.winner = list(game.moves), placed, winner
        self.is_exact = is_solved(game.rules)
        self.scores: dict[int, float] = {}  # X's.
        self.proved: set[int] = set()
        self.best: dict[int, Move] = {}
        self.mistakes: dict[int, Mistake] = {}
        self.once_blamed: set[int] = set()  # A deeper look may have cleared some of these.
        self.is_done = self._is_refined = False
        self.on_news: Callable[[], None] = lambda: None
        self._game = game.copy()
        self._at_sight: dict[int, tuple[float, bool]] = {}  # X's score, and whether it is proved.
        self._refined: set[int] = set()
        self._checked: set[int] = set()
        self._rechecked: set[int] = set()
        result = game.winner()
        if result:
            self._note(len(self.moves), RESULTS[result], True)

    async def sketch(self, engine: "Adviser", clock: "Callable[[], float]") -> None:
        """Backwards, so that what is proved of the ending helps with what led to it."""
        left = [index for index in self._backwards() if index not in self._at_sight]
        whole, each = _SKETCH_SECONDS
        deadline = clock() + whole * len(left) / len(self._backwards())
        for done, index in enumerate(left):
            share = max(0.0, deadline - clock()) / (len(left) - done)
            await self._assess(index, engine, min(each, share))

    async def find_headline(self, engine: "Adviser", sides: str) -> None:
        """Check the likeliest mistakes of `sides` until one holds. On 3×3, check them all."""
        while self.is_exact or not self.headline(sides):
            suspects = self._suspects("XO" if self.is_exact else sides)
            if not suspects:
                return
            await self._check(suspects[0], engine)

    async def finish(self, engine: "Adviser") -> None:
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
        """The mistake that mattered most. A winner's matters least."""
        own = [one for one in self.mistakes.values() if one.player in sides]
        ranked = [(one.player != self.winner, self._weight(one), one.index) for one in own]
        return self.mistakes[max(ranked)[2]] if own else None

    def drop(self, index: int) -> float:
        """What the move after `index` cost its player; 0 until both positions are judged."""
        if index not in self.scores or index + 1 not in self.scores:
            return 0.0
        mover = player_of(index)
        return seen_by(mover, self.scores[index]) - seen_by(mover, self.scores[index + 1])

    def position(self, index: int) -> "GameState":
        game = self._game
        while len(game.moves) > index:
            game.undo_last()
        for move in self.moves[len(game.moves) : index]:
            game.add_move(move)
        return game.copy()

    def _weight(self, mistake: Mistake) -> float:
        """Where all is proved, what came before the last mistake no longer mattered."""
        return 0 if self.is_exact else mistake.cost

    def _backwards(self) -> range:
        return range(len(self.moves), self.placed - 1, -1)

    async def _assess(self, index: int, engine: "Adviser", seconds: float) -> None:
        game = self.position(index)
        self._learn(game, await engine.assess(game, seconds))
        self.on_news()

    def _learn(self, game: "GameState", assessment: "Assessment") -> None:
        index, score = len(game.moves), seen_by(game.current_player, assessment.estimate)
        self.best[index], mover = assessment.best, game.current_player
        for move in self.moves[index : index + 1]:
            verdict = assessment.verdicts.get(move)
            if verdict:
                self._note(index + 1, seen_by(mover, SCORES[verdict.outcome]), True)
        is_drawn = score == 0.5 and proved_outcome(game, assessment) is not None
        self._note(index, score, score in (0, 1) or is_drawn)

    def _note(self, index: int, score: float, is_proved: bool) -> None:
        """With hindsight, a position is worth at least what the move played made of it."""
        if is_proved or index not in self.proved:
            self._at_sight[index] = score, is_proved
        if is_proved and score == RESULTS[other(player_of(index))] and index < len(self.moves):
            index += 1  # No move gets out of a lost position.
            self._at_sight[index] = score, True
        while index in self._at_sight:
            (score, is_proved), mover = self._at_sight[index], player_of(index)
            later = self.scores.get(index + 1, score)
            if not is_proved and seen_by(mover, later) > seen_by(mover, score):
                score, is_proved = later, later == RESULTS[mover] and index + 1 in self.proved
            self.scores[index] = score
            if is_proved:
                self.proved.add(index)
            is_level = index + 1 in self.proved and score == later
            if is_proved and (is_level or score == RESULTS[other(mover)]):
                self.mistakes.pop(index, None)  # It turns out that it made no difference.
            index -= 1

    def _suspects(self, sides: str) -> list[int]:
        """The moves still worth a check, a loser's first and then the costliest."""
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
            self._learn(game.after(found.move), found.after.assessment)
        self._note(index + 1, seen_by(found.player, found.kept), found.is_proved_after)
        self._note(index, seen_by(found.player, found.had), found.is_proved_before)
        if min(found.cost, self.drop(index)) >= self._least_drop(index):
            self.mistakes[index] = found
            self.once_blamed.add(index)
        self.on_news()
