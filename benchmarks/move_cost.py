"""Time a move and its undo, on a small board and a large board.

python -m benchmarks.move_cost
node tests/run_python.mjs micropython|pyodide benchmarks/move_cost.py
"""

import time

from ttt import GameState, Move

REPEATS = 2000
ROUNDS = 5


def microseconds(rules: str, marks: int) -> float:
    """Time a move and its undo in the middle of a board that holds `marks` marks.

    The result is from the fastest of a few rounds.
    """
    game = GameState(rules)
    middle = Move(game.rules.rows // 2, game.rules.cols // 2)
    while len(game.moves) < marks:
        moves = [move for move in game.legal_moves() if move != middle]
        game.add_move(moves[len(game.moves) * 7919 % len(moves)])
    rounds = []
    for _ in range(ROUNDS):
        start = time.time()
        for _ in range(REPEATS):
            game.add_move(middle)
            game.undo_last()
        rounds.append(time.time() - start)
    return min(rounds) / REPEATS * 1e6


def main() -> None:
    for rules, marks in (("classic", 0), ("classic", 4), ("19x19-9", 0), ("19x19-9", 160)):
        print(f"{rules} with {marks} marks: {microseconds(rules, marks):.1f} µs")


if __name__ == "__main__":
    main()
