"""The sentences about a game that the page, the screen reader and the terminal share."""

from ttt.levels import is_solved
from ttt.match.record import Record
from ttt.match.seats import COMPUTER, HERE
from ttt.rules.catalog import rules_named
from ttt.rules.marks import DRAW, EMPTY, other
from ttt.rules.moves import Move
from ttt.rules.notation import square_name
from ttt.rules.position import Rules
from ttt.rules.state import GameState
from ttt.rules.ultimate import board_name, board_of, board_picked_by
from ttt.sentences import say, say_count

_TITLES = {
    "classic": say("Classic"),
    "gomoku": say("Gomoku"),
    "misere": say("Misère"),
    "ultimate": say("Ultimate"),
}
_GOALS = {
    "misere": say("Whoever makes three in a row loses."),
    "ultimate": say("Win three small boards in a row. Your square picks your opponent's board."),
}
_OPPONENTS = {
    "human": say("Two players"),
    "link": say("By link"),
    "easy": say("Easy"),
    "medium": say("Medium"),
    "hard": say("Hard"),
    "expert": say("Expert"),
}


def title(rules: Rules) -> str:
    """Such as `Gomoku`, or `4×5, 4 in a row`."""
    if rules.name[0].isdigit():
        return say("{rows}×{cols}, {run} in a row", rows=rules.rows, cols=rules.cols, run=rules.run)
    return _TITLES.get(rules.name) or rules.name[0].upper() + rules.name[1:]


def goal(rules: Rules) -> str:
    """How to win, for a newcomer."""
    return _GOALS.get(rules.family) or say("Get {run} in a row to win.", run=rules.run)


def opponent_name(opponent: str, rules: Rules) -> str:
    """The top level is called Unbeatable only on 3×3, where that is a promise."""
    return say("Unbeatable") if opponent == "expert" and is_solved(rules) else _OPPONENTS[opponent]


def level_name(record: Record, mark: str) -> str:
    """Empty unless the computer has that mark."""
    level = record.seat_of(mark).level
    return level and opponent_name(level, rules_named(record.rules))


def player_names(record: Record) -> tuple[str, str]:
    """The first seat's and the second's."""
    first, second = record.first.name, record.second.name
    if record.second.kind == HERE:
        return first or say("Player 1"), second or say("Player 2")
    is_computer = record.second.kind == COMPUTER
    return first or say("You"), say("Computer") if is_computer else second or say("Friend")


def outcome(record: Record) -> str:
    """How a game by link ended, for the player."""
    if record.result == DRAW:
        return say("The last game was a draw.")
    won, lost = say("You won the last game."), say("You lost the last game.")
    return won if record.result == record.you else lost


def result_for_anybody(record: Record) -> str:
    """It goes with the last link, which a third person may be sent too."""
    if record.result == DRAW:
        return say("The game is a draw.")
    name = record.seat_of(record.result).name
    if name:
        return say("{mark} wins: well played, {name}!", mark=record.result, name=name)
    return say("{mark} wins!", mark=record.result)


def standing(game: GameState) -> str:
    """`X to move`, `O wins` or `Draw`."""
    winner = game.winner()
    if winner is None:
        return say("{mark} to move", mark=game.current_player)
    return say("Draw") if winner == DRAW else say("{mark} wins", mark=winner)


def place(move: Move) -> str:
    """Such as `c1, row 1, column 3`."""
    square, row, col = square_name(move), move.row + 1, move.col + 1
    return say("{square}, row {row}, column {column}", square=square, row=row, column=col)


def last_move(game: GameState) -> str:
    """Who played where, and what it did to a small board. Empty before the first move."""
    if not game.moves:
        return ""
    move, mark = game.moves.top(), other(game.current_player)
    results, board, square = game.small_boards(), board_of(move), square_name(move)
    if not results or results[board.row][board.col] == EMPTY:
        return say("{mark} played {square}.", mark=mark, square=square)
    facts = {"mark": mark, "square": square, "place": board_name(board)}
    if results[board.row][board.col] == mark:
        return say("{mark} played {square} and took the {place} board.", **facts)
    return say("{mark} played {square} and filled the {place} board.", **facts)


def ending(game: GameState) -> str:
    """Which lines ended the game. Empty when none has."""
    lines = game.winning_lines()
    if not lines:
        return ""
    name, spans = board_name if game.small_boards() else square_name, ""
    for line in lines:
        span = say("from {first} to {last}", first=name(line[0]), last=name(line[-1]))
        spans = say("{one} and {other}", one=spans, other=span) if spans else span
    count, facts = len(lines), {"mark": other(game.current_player), "spans": spans}
    if game.small_boards():
        return say_count(
            "{mark} made a line of boards {spans}.",
            "{mark} made lines of boards {spans}.",
            count,
            **facts,
        )
    if game.last_player_won():
        return say_count(
            "{mark} made a line {spans}.", "{mark} made lines {spans}.", count, **facts
        )
    return say_count(
        "{mark} made a line {spans}, and so loses.",
        "{mark} made lines {spans}, and so loses.",
        count,
        **facts,
    )


def where_to_play(game: GameState) -> str:
    """In an unfinished game of ultimate, `the top left board` or `any open board`; else empty."""
    results = game.small_boards()
    if not results or game.winner() is not None:
        return ""
    if game.moves:
        board = board_picked_by(game.moves.top())
        if results[board.row][board.col] == EMPTY:
            return say("the {place} board", place=board_name(board))
    return say("any open board")
