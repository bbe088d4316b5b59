"""Solve 3×3 by a plain minimax that shares nothing with the engine.

A board is a string of nine characters.
"""

from functools import cache

from ttt import GameState, Move
from ttt.rules.notation import read_moves

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
START = " " * 9


def mover(board):
    return "X" if board.count(" ") % 2 else "O"


def waiter(board):
    return "O" if mover(board) == "X" else "X"


def free(board):
    return [cell for cell in range(9) if board[cell] == " "]


def put(board, cell, mark=None):
    return board[:cell] + (mark or mover(board)) + board[cell + 1 :]


@cache
def has_line(board, mark):
    return any(all(board[cell] == mark for cell in line) for line in LINES)


def is_over(board):
    return has_line(board, waiter(board)) or not free(board)


def finishers(board, mark):
    return [cell for cell in free(board) if has_line(put(board, cell, mark), mark)]


def forks(board, mark):
    return [cell for cell in free(board) if len(finishers(put(board, cell, mark), mark)) > 1]


@cache
def solve(board, misere=False):
    """Return 1, 0 or -1 for the mover, and how many moves the game then lasts."""
    if has_line(board, waiter(board)):
        return (1 if misere else -1), 0
    if not free(board):
        return 0, 0
    results = [result_of(board, cell, misere) for cell in free(board)]
    return max(results, key=lambda result: (result[0], -result[0] * result[1]))


def result_of(board, cell, misere=False):
    value, length = solve(put(board, cell), misere)
    return -value, length + 1


@cache
def reachable():
    """Map every board, finished or not, to one list of moves that reaches it."""
    paths, queue = {START: ()}, [START]
    for board in queue:
        for cell in [] if is_over(board) else free(board):
            if put(board, cell) not in paths:
                paths[put(board, cell)] = (*paths[board], move_at(cell))
                queue.append(put(board, cell))
    return paths


def unfinished():
    return {board: moves for board, moves in reachable().items() if not is_over(board)}


def move_at(cell):
    return Move(*divmod(cell, 3))


def cell_of(move):
    return 3 * move.row + move.col


def cell_named(name):
    return cell_of(read_moves(name)[0])


def board_after(moves):
    board = START
    for move in moves:
        board = put(board, cell_of(move))
    return board


def game_after(moves, rules="classic"):
    game = GameState(rules)
    for move in read_moves(moves) if isinstance(moves, str) else moves:
        game.add_move(move)
    return game
