"""Solve the openings of four in a row, and rewrite ttt/engine/openings/table.py.

The table has every position of up to eight marks, except those in which the mover can win at once.
Beyond that it follows one winning strategy for X from the empty board, against every defence, until
the win is easy to see.
"""

import argparse
import json
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from scripts.gravity import model
from scripts.gravity.solver import CENTRE_FIRST, LOSS, WIN, Array, GravitySolver
from ttt.engine.gravity.bits import (
    FIRST_COLUMN,
    STRIDE,
    mirrored,
    playable,
    safe_moves,
    threats_of,
)
from ttt.engine.gravity.weights import ROWS
from ttt.engine.openings.gravity import DRAWING, LOSING, WINNING, place_of

ROOT = Path(__file__).parents[2]
_ALL_UNTIL = 8
# X's way to win stops at this count of marks, or once the network gives its move these log odds.
_LAST_MARKS, _EASY = 16, 5.0

Position = tuple[int, int]  # These are the mover's marks and the opponent's.
# An answer is the value and a move that keeps it. In a lost position the move is 0.
Answer = tuple[int, int]
Answers = dict[Position, Answer]


def levels_from(start: Position, plies: int) -> list[list[Position]]:
    """List the positions after each number of moves from `start`, up to `plies`.

    Neighbours in a list are alike, so the solver can reuse its table.
    """
    levels = [[start]]
    for _ in range(plies):
        later = [one for position in levels[-1] for one in _children(position).values()]
        levels.append([one for one in dict.fromkeys(map(_canonical, later)) if not _has_win(one)])
    return levels


def solved(solver: GravitySolver, position: Position) -> Answer:
    """Return the value of `position`, and a move that keeps it.

    The moves are tried in the solver's own order, which is the quickest to confirm.
    """
    (mine, theirs), worth = position, solver.value(*position)
    if worth == LOSS:
        return LOSS, 0
    usable = ~(threats_of(theirs, mine | theirs) << 1)

    def threats(move: int) -> int:
        return (threats_of(mine | move, mine | theirs | move) & usable).bit_count()

    moves = sorted(_children(position), key=threats, reverse=True)
    return worth, next(move for move in moves if solver.keeps(mine, theirs, move, worth))


def backed_up(weights: Array, levels: list[list[Position]], last: Answers) -> Answers:
    """Work out the answers of all levels from those of the last. The network breaks ties."""
    answers = dict(last)
    for position in [one for level in levels[-2::-1] for one in level]:
        worths = {
            move: LOSS if _has_win(child) else WIN - answers[_canonical(child)][0]
            for move, child in _children(position).items()
        }
        move = max(worths, key=lambda move: (worths[move], _odds(weights, position, move)))
        answers[position] = worths[move], move if worths[move] else 0
    return answers


def way_to_win(solver: GravitySolver, weights: Array, early: Answers, workers: int) -> Answers:
    """Return X's winning strategy. From eight marks on, each move is the network's best win."""

    def winning_move(position: Position) -> int:
        if _marks(position) < _ALL_UNTIL:
            return early[position][1]
        odds = {move: _odds(weights, position, move) for move in _children(position)}
        moves = sorted(odds, key=lambda move: -odds[move])
        move = next(move for move in moves if solver.keeps(*position, move, WIN))
        is_easy = move == moves[0] and odds[move] > _EASY and _marks(position) > _ALL_UNTIL
        return 0 if is_easy else move

    level, answers = [(0, 0)], {}
    with ThreadPoolExecutor(workers) as pool:
        while level and _marks(level[0]) <= _LAST_MARKS:
            hard = {one: move for one, move in zip(level, pool.map(winning_move, level)) if move}
            print(f"{_marks(level[0])} marks: {len(hard):,} of {len(level):,} are hard", flush=True)
            answers.update({position: (WIN, move) for position, move in hard.items()})
            later = [
                levels_from((theirs, mine | move), 1)[1] for (mine, theirs), move in hard.items()
            ]
            level = list(dict.fromkeys(one for replies in later for one in replies))
    return answers


def table_text(answers: Answers) -> str:
    """Encode `answers` in the format that ttt/engine/openings/gravity.py describes."""
    letters: dict[str, dict[int, str]] = defaultdict(dict)
    for position, (worth, move) in answers.items():
        if _place(position) > _place(_image(position)):
            position, move = _image(position), mirrored(move)
        (heights, rank), col = _place(position), move.bit_length() // STRIDE
        letters[heights][rank] = (LOSING, DRAWING[col], WINNING[col])[worth]
    lines = []
    for heights, row in sorted(letters.items()):
        ranks = sorted(row)
        skips = [rank - before - 1 for before, rank in zip([-1, *ranks], ranks)]
        lines.append(
            heights + " " + "".join(f"{skip or ''}{row[rank]}" for skip, rank in zip(skips, ranks))
        )
    return "\n" + "\n".join(lines) + "\n"


def _children(position: Position) -> dict[int, Position]:
    mine, theirs = position
    moves = [playable(mine | theirs) & FIRST_COLUMN << STRIDE * col for col in CENTRE_FIRST]
    return {move: (theirs, mine | move) for move in moves if move}


def _has_win(position: Position) -> bool:
    filled = position[0] | position[1]
    return bool(threats_of(position[0], filled) & playable(filled))


def _marks(position: Position) -> int:
    return (position[0] | position[1]).bit_count()


def _image(position: Position) -> Position:
    return mirrored(position[0]), mirrored(position[1])


def _canonical(position: Position) -> Position:
    return min(position, _image(position))


def _place(position: Position) -> tuple[str, int]:
    return place_of(*position[:: -1 if _marks(position) % 2 else 1])


def _odds(weights: Array, position: Position, move: int) -> float:
    """Return the mover's log odds after `move`, by the network.

    They are infinite if the game is decided within two more moves.
    """
    mine, theirs = position[0] | move, position[1]
    if _has_win((theirs, mine)):
        return -float("inf")
    if not safe_moves(mine | theirs, threats_of(mine, mine | theirs)):
        return float("inf")
    if _marks(position) % 2:
        return -float(model.score(weights, theirs, mine))
    return float(model.score(weights, mine, theirs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument(
        "--megabytes", type=int, default=4096, help="the solver's memory, a power of 2"
    )
    parser.add_argument("--saved", type=Path, default=ROOT / "saved-games/gravity-openings.json")
    args = parser.parse_args()
    solver, weights = GravitySolver(args.megabytes), model.read_weights(ROWS)
    levels = levels_from((0, 0), _ALL_UNTIL)
    if not args.saved.exists():  # This is the slow part, and it does not depend on the weights.
        with ThreadPoolExecutor(args.workers) as pool:
            found = list(pool.map(lambda position: solved(solver, position), levels[-1]))
        args.saved.parent.mkdir(parents=True, exist_ok=True)
        args.saved.write_text(json.dumps(found))
    last = dict(zip(levels[-1], json.loads(args.saved.read_text()), strict=True))
    answers = backed_up(weights, levels, last)
    answers |= way_to_win(solver, weights, answers, args.workers)
    about = (
        "This is the opening table of four in a row.\n\n"
        "scripts/gravity/openings.py writes this file, and gravity.py describes its format.\n"
    )
    text = f'"""{about}"""\n\nTABLE = b"""{table_text(answers)}"""\n'
    (ROOT / "ttt/engine/openings/table.py").write_text(text, newline="\n")
    print(f"{len(answers):,} positions in {len(text):,} bytes.")


if __name__ == "__main__":
    main()
