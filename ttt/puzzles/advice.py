"""Give hints and feedback in a forced-win puzzle, from its solution and without a search."""

from ttt.coach.reasons.common import QUIET_WIN, WIN_NOW, Hint
from ttt.coach.reasons.gravity import ColumnThreats
from ttt.coach.threats import threats_in
from ttt.rules.marks import other
from ttt.rules.moves import Move
from ttt.rules.notation import square_name
from ttt.rules.position import is_free_choice
from ttt.rules.state import GameState
from ttt.rules.ultimate import PLACES, board_name, board_of
from ttt.sentences import joined, say, say_count


def hint_at(game: GameState, move: Move, left: int) -> Hint:
    """Return the hint for `move`, which wins in `left` moves."""
    reason = say("Play the glowing square, {square}.", square=square_name(move))
    if game.rules.name == "infinite":
        reason = say("Play the glowing square, {place}.", place=PLACES[move.row][move.col])
    idea = _IDEAS[game.rules.name](game, move, left)
    return Hint(move, reason, idea, WIN_NOW if left == 1 else QUIET_WIN)


def why_wrong(game: GameState, move: Move, left: int) -> str:
    """Explain why a move that is not in the solution fails to win in `left` moves.

    The move may still win later, so the text does not deny that.
    """
    after = game.after(move)
    too_slow = say_count(
        "Not quite: {square} does not win at once.",
        "Not quite: {square} does not force a win in {count} moves.",
        left,
        square=square_name(move),
    )
    losses = [
        say("It lets {mark} win at {square}.", mark=after.current_player, square=square_name(reply))
        for reply in _wins_in_hand(after)[:1]
    ]
    return joined(too_slow, *losses)


def _wins_in_hand(game: GameState) -> list[Move]:
    if game.rules.name == "gomoku":  # Trying 200 moves would hold up a phone.
        return threats_in(game).lines(game.current_player)
    wins = []
    for move in game.legal_moves():
        game.add_move(move)
        wins += [move] if game.last_player_won() else []
        game.undo_last()
    return wins


def _gomoku_idea(game: GameState, move: Move, left: int) -> str:
    me, them, threats = game.current_player, other(game.current_player), threats_in(game)
    if left == 1:
        return say("Find four of your marks with room for a fifth.")
    if threats.lines(them):
        return say("{them} is about to win, so block first.", them=them)
    if left == 2:
        return say("Find the square that gives you two ways to make five.")
    if threats.after(move, me).lines(me):
        return say("Threaten to make five, so that {them} has to block.", them=them)
    return say("You need no four yet. Build a threat that {them} cannot escape.", them=them)


def _ultimate_idea(game: GameState, move: Move, left: int) -> str:
    me, them, board = game.current_player, other(game.current_player), board_of(move)
    if left == 1:
        return say("Take the small board that makes three in a row.")
    if game.after(move).small_boards()[board.row][board.col] == me:
        return say("Take a small board, and mind where that sends {them}.", them=them)
    if is_free_choice(game.regions()):
        return say("Play in the {place} board.", place=board_name(board))
    return say("Think about where your move sends {them}.", them=them)


def _infinite_idea(game: GameState, move: Move, left: int) -> str:
    them = other(game.current_player)
    if left == 1:
        return say("Look at your two newest marks.")
    if any(_wins_in_hand(game.after(one)) for one in game.legal_moves() if one != move):
        return say("Watch out! A wrong square could let {them} win at once.", them=them)
    return say("Think which marks vanish next, and which squares that frees.")


def _gravity_idea(game: GameState, move: Move, left: int) -> str:
    me, them, board = game.current_player, other(game.current_player), ColumnThreats(game)
    if left == 1:
        return say("You can win now! Find the column that makes four in a row.")
    if board.wins(them):
        return say("{them} is about to win, so block first.", them=them)
    if board.double_threat(move, me):
        return say("One column gives you two ways to win. Can you find it?")
    if board.after(move, me).wins(me):
        return say("Threaten to make four, so that {them} has to block.", them=them)
    return say("You need no threat yet. Think where each side can safely play next.")


_IDEAS = {
    "gomoku": _gomoku_idea,
    "gravity": _gravity_idea,
    "ultimate": _ultimate_idea,
    "infinite": _infinite_idea,
}
