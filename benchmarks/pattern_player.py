"""Play gomoku as a baseline: score the shapes that each cell makes or spoils, with no search."""

import random

from ttt import GameState, Move
from ttt.rules.grid import DIRECTIONS
from ttt.rules.marks import EMPTY, other

# The strongest shape comes first. `x` is the player's mark and `.` an empty cell.
_SHAPES = (
    ("five", 1_000_000, ["xxxxx"]),
    ("open four", 50_000, [".xxxx.", "x.xxx.x", "xx.xx.xx", "xxx.x.xxx"]),
    ("four", 600, ["xxxx.", "xxx.x", "xx.xx"]),
    ("open three", 700, ["..xxx.", ".x.xx."]),
    ("three", 80, ["xxx..", "xx.x.", "xx..x", "x.x.x", "x.xx.", ".xxx."]),
    ("open two", 100, ["..xx..", "...xx.", "..x.x.", ".x..x."]),
    ("two", 12, ["xx...", "x.x..", "x..x.", ".xx..", ".x.x."]),
    ("one", 3, ["..x.."]),
)
_DOUBLE_FOUR = 50_000
_FOUR_AND_THREE = 20_000
_DOUBLE_THREE = 5_000
_DEFENCE = 0.8


def pattern_move(game: GameState, seed: int) -> Move:
    """Return the cell that scores highest for attack and defence together. Chance breaks ties."""
    board, mark, chance = game.board, game.current_player, random.Random(seed)
    return max(
        game.legal_moves(),
        key=lambda move: (
            _score(board, move, mark) + _DEFENCE * _score(board, move, other(mark)),
            chance.random(),
        ),
    )


def _score(board: list[list[str]], move: Move, mark: str) -> int:
    shapes = [_shape(_line(board, move, mark, *direction)) for direction in DIRECTIONS]
    names = [name for name, _ in shapes]
    fours, threes = names.count("four"), names.count("open three")
    score = sum(points for _, points in shapes)
    if fours > 1:
        return score + _DOUBLE_FOUR
    if fours and threes:
        return score + _FOUR_AND_THREE
    return score + (_DOUBLE_THREE if threes > 1 else 0)


def _line(board: list[list[str]], move: Move, mark: str, down: int, across: int) -> str:
    """Return the nine cells centred on `move` as text, with `mark` played there."""
    symbols = {mark: "x", EMPTY: "."}
    line = ""
    for step in range(-4, 5):
        row, col = move.row + step * down, move.col + step * across
        inside = 0 <= row < len(board) and 0 <= col < len(board[0])
        line += symbols.get(board[row][col], "#") if inside else "#"
    return line[:4] + "x" + line[5:]


def _shape(line: str) -> tuple[str, int]:
    both_ways = line + "#" + line[::-1]
    for name, points, spellings in _SHAPES:
        if any(spelling in both_ways for spelling in spellings):
            return name, points
    return "none", 0
