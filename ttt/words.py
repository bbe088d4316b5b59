"""The sentences about a game that the page, the screen reader and the terminal share."""

from ttt.levels import is_solved
from ttt.match.setup import HUMAN, LINK
from ttt.rules.marks import DRAW, EMPTY, other
from ttt.rules.moves import Move
from ttt.rules.notation import square_name
from ttt.rules.position import Rules
from ttt.rules.state import GameState
from ttt.rules.ultimate import board_name, board_of, board_picked_by

_OPPONENTS = {HUMAN: "Two players", LINK: "By link", "expert": "Unbeatable"}
_GOALS = {
    "misere": "Whoever makes three in a row loses.",
    "ultimate": "Win three small boards in a row. Your square picks your opponent's board.",
}


def title(rules: Rules) -> str:
    """Such as `Gomoku`, or `4×5, 4 in a row`."""
    if rules.name[0].isdigit():
        return f"{rules.rows}×{rules.cols}, {rules.run} in a row"
    return "Misère" if rules.name == "misere" else capitalised(rules.name)


def goal(rules: Rules) -> str:
    """How to win, for a newcomer."""
    return _GOALS.get(rules.family) or f"Get {rules.run} in a row to win."


def opponent_name(opponent: str, rules: Rules) -> str:
    """The top level is called Unbeatable only on 3×3, where that is a promise."""
    if opponent == "expert" and not is_solved(rules):
        return "Expert"
    return _OPPONENTS.get(opponent) or capitalised(opponent)


def standing(game: GameState) -> str:
    """`X to move`, `O wins` or `Draw`."""
    winner = game.winner()
    if winner is None:
        return f"{game.current_player} to move"
    return "Draw" if winner == DRAW else f"{winner} wins"


def place(move: Move) -> str:
    """Such as `c1, row 1, column 3`."""
    return f"{square_name(move)}, row {move.row + 1}, column {move.col + 1}"


def last_move(game: GameState) -> str:
    """Who played where, and what it did to a small board. Empty before the first move."""
    if not game.moves:
        return ""
    move, player = game.moves.top(), other(game.current_player)
    results = game.small_boards()
    board = board_of(move)
    if not results or results[board.row][board.col] == EMPTY:
        return f"{player} played {square_name(move)}."
    deed = "took" if results[board.row][board.col] == player else "filled"
    return f"{player} played {square_name(move)} and {deed} the {board_name(board)} board."


def ending(game: GameState) -> str:
    """Which lines ended the game. Empty when none has."""
    name = board_name if game.small_boards() else square_name
    spans = [f"from {name(line[0])} to {name(line[-1])}" for line in game.winning_lines()]
    if not spans:
        return ""
    lines = "a line" if len(spans) == 1 else "lines"
    lines += " of boards" if game.small_boards() else ""
    fate = "" if game.last_player_won() else ", and so loses"
    return f"{other(game.current_player)} made {lines} {' and '.join(spans)}{fate}."


def where_to_play(game: GameState) -> str:
    """In an unfinished game of ultimate, `the top left board` or `any open board`; else empty."""
    results = game.small_boards()
    if not results or game.winner() is not None:
        return ""
    if game.moves:
        board = board_picked_by(game.moves.top())
        if results[board.row][board.col] == EMPTY:
            return f"the {board_name(board)} board"
    return "any open board"


def capitalised(text: str) -> str:
    """MicroPython has no `str.capitalize`."""
    return text[:1].upper() + text[1:]
