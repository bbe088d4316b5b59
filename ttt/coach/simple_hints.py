"""Reword hints for a child. They point at marks on the board, and on 3×3 use no coordinates."""

from ttt.coach.hints import Hint
from ttt.coach.reasons import common
from ttt.engine.small.masks import LINES, cells_in
from ttt.rules.grid import lines_through
from ttt.rules.marks import EMPTY, other
from ttt.rules.moves import Move
from ttt.rules.position import FADING
from ttt.rules.state import GameState
from ttt.rules.ultimate import PLACES
from ttt.sentences import joined, say


def for_a_child(game: GameState, hint: Hint) -> tuple[Hint, tuple[Move, ...]]:
    """Return the hint in simpler words, and the marks to light while its idea is read."""
    me, them = game.current_player, other(game.current_player)
    idea, why = _words(hint, them)
    marks = {
        common.WIN_NOW: _marks_in_line(game, hint.move, [me, me]),
        common.BLOCK: _marks_in_line(game, hint.move, [them, them]),
        common.FORK: _marks_in_line(game, hint.move, [EMPTY, me]),
        common.FORCE: _marks_in_line(game, hint.move, [EMPTY, me]),
    }.get(hint.kind, [])
    place = say("Play the glowing square, {place}.", place=PLACES[hint.move.row][hint.move.col])
    return Hint(hint.move, joined(place, why), idea, hint.kind), tuple(marks)


def marks_to_notice(game: GameState, hint: Hint) -> tuple[Move, ...]:
    """Return the marks of the lines that the hint's move completes or blocks on a bigger grid."""
    me, board = game.current_player, game.board
    mark = {common.WIN_NOW: me, common.BLOCK: other(me)}.get(hint.kind)
    if not mark:
        return ()
    board[hint.move.row][hint.move.col] = mark
    lines = lines_through(board, hint.move, game.rules.run)
    return tuple([square for line in lines for square in line if square != hint.move])


def _words(hint: Hint, them: str) -> tuple[str, str]:
    """Return the hint's idea, and a sentence that says what the move does."""
    return {
        common.WIN_NOW: (say("You can win now! Look at the glowing marks."), say("It wins!")),
        common.BLOCK: (
            say("Watch out! {them} has two in a line.", them=them),
            say("It stops {them} from winning.", them=them),
        ),
        common.FORK: (
            say("One square gives you two ways to win. Look at the glowing marks."),
            say("Then you have two ways to win, and {them} can stop only one.", them=them),
        ),
        common.STOP_FORK: (
            say("Watch out! {them} is setting a trap: two ways to win at once.", them=them),
            say("It spoils the trap."),
        ),
        common.FORCE: (
            say("Make two in a line, so that {them} has to stop you.", them=them),
            say("Then {them} has to stop your line.", them=them),
        ),
        common.UNSTOPPABLE: (
            say("Make a line that needs the square of {them}’s oldest mark.", them=them),
            say("Then {them}’s oldest mark goes, and you win on its square.", them=them),
        ),
        common.QUIET_WIN: (
            say("You can win this game, if you start on the right square."),
            say("It is the first step to a win."),
        ),
        common.TRAP: (hint.idea, say("Then {them} has to make three in a row.", them=them)),
        common.OUTLAST: (hint.idea, say("{them} will run out of safe squares first.", them=them)),
        common.LOST: (
            say("This one is hard: {them} can win. Keep going, in case of a slip!", them=them),
            say("No square is better."),
        ),
    }.get(hint.kind, (say("Nobody is winning yet. Look for a safe square."), say("It is safe.")))


def _marks_in_line(game: GameState, move: Move, wanted: list[str]) -> list[Move]:
    """Return the marks of each line through `move` whose other two cells hold `wanted`.

    `wanted` must be sorted, but the cells may hold it in either order.
    """
    board, cues, marks = game.board, game.cues(), []
    for line in LINES:
        cells = [Move(*divmod(cell, 3)) for cell in cells_in(line)]
        others = [cell for cell in cells if cell != move]
        held = [EMPTY if cues.get(one) == FADING else board[one.row][one.col] for one in others]
        if sorted(held) == wanted:
            marks += [cell for cell, mark in zip(others, held) if mark != EMPTY]
    return marks
