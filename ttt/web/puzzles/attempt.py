"""Run the activity of solving one puzzle. The tab's game and the score stay as they are."""

from ttt import words
from ttt.coach.analysis import proved_outcome
from ttt.coach.hints import Hint
from ttt.engine.verdict import LOSS
from ttt.levels import THINKING_SECONDS
from ttt.match.link import write_fragment
from ttt.puzzles.advice import hint_at, why_wrong
from ttt.puzzles.catalog import CLASSIC, daily_number, set_of, win_in
from ttt.puzzles.classic import Answer, Puzzle
from ttt.puzzles.course import BRIEFS
from ttt.rules.errors import IllegalMoveError
from ttt.rules.marks import player_of
from ttt.rules.moves import Move
from ttt.rules.notation import square_name, write_moves
from ttt.rules.state import GameState, replay
from ttt.sentences import joined, listed, say, say_count
from ttt.web.activity import PUZZLE, ActivityView, Exercise
from ttt.web.computer.service import EngineService
from ttt.web.model import DETAIL, WON, Button, Card
from ttt.web.scene import Scene
from ttt.web.tasks import POSITION

# An instant reply looks like part of the player's own move.
_PAUSE_SECONDS = 0.45


class Attempt(Exercise):
    """An attempt is a puzzle on the board. Its subclasses judge the moves.

    Only right moves reach the board, so after a wrong move the task and its hint still apply.
    `length` counts the solver's moves. `number` is None for a position that is in no set.
    """

    kind = PUZZLE
    link: str

    def __init__(self, scene: Scene, game: GameState, length: int, number: int | None) -> None:
        self.game, self.title = game, _title(scene, number)
        self._scene, self._length, self._number = scene, length, number
        self._start = len(game.moves)
        self._mistake: Move | None = None

    def judge(self, move: Move) -> Answer:
        """Say whether a legal move by the solver is right, and why."""
        raise NotImplementedError

    def explain(self, view: ActivityView) -> None:
        """Write the task into `view`, or the explanation once the puzzle is solved."""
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
            self._scene.show_message("")  # The answer takes the place of any hint.
            raise IllegalMoveError(answer.text)
        self.game.add_move(move)
        if not self.moves_left and self._number is not None:
            self._scene.library.add_settings({"solved": [self._number]})

    def undo(self) -> bool:
        """Take back a wrong try, or else the solver's last move and the reply to it."""
        count = 0 if self._mistake else min(len(self.played), 2 if self.is_players_turn else 1)
        had_mistake, self._mistake = bool(self._mistake), None
        for _ in range(count):
            self.game.undo_last()
        return had_mistake or count > 0

    def view(self) -> ActivityView:
        view, is_solved = ActivityView(say("Puzzles"), self.title), not self.moves_left
        view.mistake, view.names_squares = self._mistake, bool(self._mistake)
        view.can_undo = bool(self._mistake or self.played)
        self.explain(view)
        onward = self._next_button(is_solved)
        if is_solved:
            view.detail, view.headline, view.outcome = say("Solved!"), DETAIL, WON
            view.no_hint = say("This puzzle is solved, so there is no move to hint at.")
        if is_solved and self._number is not None and not onward:
            view.pinned = joined(view.pinned, say("That was the last one!"))
        listed = "" if self._number is None else set_of(self._number).name
        onward.append(Button(say("List"), "puzzles", listed, say("List of puzzles")))
        back = say("Leave") if self._scene.tab.is_nested else say("Back to my game")
        view.card, view.way_out = Card(view.card.text, onward), Button(back, "leave")
        view.actions = ("undo", "hint", "share")
        return view

    def _next_button(self, is_solved: bool) -> list[Button]:
        """Return the button for the next puzzle in a list, which is empty if there is none.

        It leads to the set's next unsolved puzzle or, once all are solved, to the next in order.
        """
        solved, number = self._scene.library.settings.solved, self._number
        if number is None:
            following: int | None = CLASSIC.to_go_on_with(solved)
        else:
            following = set_of(number).next_unsolved(solved, number)
            if following is None and number + 1 in set_of(number).numbers:
                following = number + 1
        label = say("Next puzzle") if is_solved else say("Skip")
        button = Button(label, "puzzle", str(following), main=is_solved)
        return [] if following is None else [button]


def _title(scene: Scene, number: int | None) -> str:
    if number is None:
        return say("A puzzle")
    puzzles = set_of(number)
    facts = {"number": puzzles.place_of(number), "count": len(puzzles.numbers)}
    if number == daily_number(scene.host.today()):
        return say("Today’s puzzle")
    return say("Puzzle {number} of {count}", **facts)


class ClassicAttempt(Attempt):
    """A classic puzzle takes one move, and gets its hints from the coach.

    `answers` holds the judgement of every legal move.
    """

    def __init__(
        self, scene: Scene, puzzle: Puzzle, answers: dict[Move, Answer], number: int | None
    ) -> None:
        super().__init__(scene, replay("classic", puzzle.moves), 1, number)
        self._puzzle, self._answers = puzzle, answers
        self.link = write_fragment([("puzzle", write_moves(puzzle.moves))])

    @property
    def bookmark(self) -> str:
        if self._number is None:
            return f"shared_puzzle {write_moves(self._puzzle.moves)}"
        return f"puzzle {self._number}"

    def judge(self, move: Move) -> Answer:
        return self._answers[move]

    def explain(self, view: ActivityView) -> None:
        view.detail, view.pinned = BRIEFS[self._puzzle.kind], self._puzzle.task
        if self.played:
            view.pinned, view.names_squares = self._answers[self.played[0]].text, True


class ForcedAttempt(Attempt):
    """In this puzzle the player forces a win, and the page defends from the stored solution.

    The attempt resumes after the moves in `played`, as far as they follow that solution.
    """

    def __init__(self, scene: Scene, number: int, played: list[Move]) -> None:
        puzzles = set_of(number)
        puzzle = self._puzzle = puzzles.forced_win(number)
        super().__init__(scene, replay(puzzle.rules, puzzle.opening), puzzle.length, number)
        self.link = write_fragment([("puzzle", puzzles.name_of(number))])
        # Every drawing asks for a hint, so hints are cached by the moves played.
        self._hints: dict[str, Hint] = {}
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
        refusal, after = why_wrong(self.game, move, self.moves_left), self.game.after(move)
        if after.winner() is None:
            self._scene.start(self._look_for_a_slower_win(after, refusal), POSITION)
        return Answer(False, refusal)

    def at_new_position(self) -> None:
        if self.moves_left and not self.is_players_turn:
            self._scene.start(self._defend(), POSITION)

    def explain(self, view: ActivityView) -> None:
        mark, left = player_of(len(self._puzzle.opening)), self.moves_left
        if not left:
            view.pinned = say_count(
                "Right: you won in {count} move.",
                "Right: you won in {count} moves, against the longest defence.",
                self._length,
            )
        elif self.played:
            view.detail = say_count("{count} move left", "{count} moves left", left)
            view.pinned = say_count(
                "Right so far. Win as {mark} with your next move.",
                "Right so far. Win as {mark} in {count} more moves.",
                left,
                mark=mark,
            )
        else:
            view.detail = win_in(left)
            view.card = Card("" if self._mistake else words.goal(self.game.rules), [])
            view.pinned = say_count(
                "{mark} to move: win in one move.",
                "{mark} to move: win in {count} moves.",
                left,
                mark=mark,
            )
        if left and self.game.marks_kept:
            view.card, view.names_squares = Card(_vanishing_order(self.game), []), True
        view.hint = self._hint() if self.is_players_turn else None

    def _hint(self) -> Hint:
        key = write_moves(self.played)
        if key not in self._hints:
            move = self._puzzle.next_moves(self.played)[0]
            self._hints[key] = hint_at(self.game, move, self.moves_left)
        return self._hints[key]

    async def _look_for_a_slower_win(self, after: GameState, refusal: str) -> None:
        """Soften the refusal if the engine proves that the refused move wins too.

        The stored solution holds only the quickest wins.
        """
        scene, move = self._scene, after.moves.top()
        found = await scene.feature(EngineService).assess(after, THINKING_SECONDS, may_fetch=False)
        if proved_outcome(after, found) == LOSS and scene.position.refusal == refusal:
            self._mistake = None
            text = say("{square} wins too, but there is a quicker way.", square=square_name(move))
            scene.refuse(text)

    async def _defend(self) -> None:
        await self._scene.host.sleep(_PAUSE_SECONDS)
        self.game.add_move(self._puzzle.next_moves(self.played)[0])
        self._scene.mark_fresh()


def _vanishing_order(game: GameState) -> str:
    """Return a sentence that lists the marks in the order in which they will vanish.

    The board shows only which mark of each side is oldest, and the solver has not seen the moves.
    """
    squares = [square_name(move) for move in list(game.moves)[-2 * game.marks_kept :]]
    return say("Marks vanish in this order: {squares}.", squares=listed(squares))
