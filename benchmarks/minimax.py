"""Time a student's plain minimax of the whole 3×3 tree, on a bare list and through the API.

python -m benchmarks.minimax
node tests/run_python.mjs pyodide benchmarks/minimax.py
"""

import time
from collections.abc import Callable

from ttt import DRAW, GameState

ROUNDS = 5
LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
SCORES = {"X": 1, "O": -1, DRAW: 0}


def winner(cells: list[str]) -> str | None:
    for a, b, c in LINES:
        if cells[a] != " " and cells[a] == cells[b] == cells[c]:
            return cells[a]
    return None if " " in cells else DRAW


def on_a_list(cells: list[str], mark: str) -> int:
    result = winner(cells)
    if result:
        return SCORES[result]
    scores = []
    for cell in range(9):
        if cells[cell] == " ":
            cells[cell] = mark
            scores.append(on_a_list(cells, "O" if mark == "X" else "X"))
            cells[cell] = " "
    return max(scores) if mark == "X" else min(scores)


def by_undo(game: GameState) -> int:
    result = game.winner()
    if result:
        return SCORES[result]
    scores = []
    for move in game.legal_moves():
        game.add_move(move)
        scores.append(by_undo(game))
        game.undo_last()
    return max(scores) if game.current_player == "X" else min(scores)


def by_copies(game: GameState) -> int:
    result = game.winner()
    if result:
        return SCORES[result]
    scores = [by_copies(game.after(move)) for move in game.legal_moves()]
    return max(scores) if game.current_player == "X" else min(scores)


def seconds(search: Callable[[], int]) -> float:
    start = time.perf_counter()
    if search():
        raise SystemExit("The search did not find the draw.")
    return time.perf_counter() - start


def main() -> None:
    searches = {
        "a bare list": lambda: on_a_list([" "] * 9, "X"),
        "add_move and undo_last": lambda: by_undo(GameState()),
        "after": lambda: by_copies(GameState()),
    }
    # The searches take turns, so that a busy moment on the machine does not slow only one.
    rounds = [[seconds(search) for search in searches.values()] for _ in range(ROUNDS)]
    best = [min(times) for times in zip(*rounds)]
    for name, time_taken in zip(searches, best):
        print(f"{name}: {time_taken:.2f} s, {time_taken / best[0]:.1f} times the list's")


if __name__ == "__main__":
    main()
