"""Solves the openings of four in a row, and rewrites ttt/engine/openings/table.py.

The table has every position of up to eight marks, but those with a win in hand. It goes on along
one way for X to win from the empty board, against every defence, until the win is easy to see.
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

Position = tuple[int, int]  # The mover's marks, and the opponent's.
Answer = tuple[int, int]  # The value, and a move that keeps it, or 0 in a lost position.
Answers = dict[Position, Answer]


def levels_from(start: Position, plies: int) -> list[list[Position]]:
    """The positions after each count of moves. Neighbours are alike, which suits the solver."""
    levels = [[start]]
    for _ in range(plies):
        later = [one for position in levels[-1] for one in _children(position).values()]
        levels.append([one for one in dict.fromkeys(map(_canonical, later)) if not _has_win(one)])
    return levels


def solved(solver: GravitySolver, position: Position) -> Answer:
    """Its move is the first that the solver itself would try, which is the quickest to confirm."""
    (mine, theirs), worth = position, solver.value(*position)
    if worth == LOSS:
        return LOSS, 0
    usable = ~(threats_of(theirs, mine | theirs) << 1)

    def threats(move: int) -> int:
        return (threats_of(mine | move, mine | theirs | move) & usable).bit_count()

    moves = sorted(_children(position), key=threats, reverse=True)
    return worth, next(move for move in moves if solver.keeps(mine, theirs, move, worth))


def backed_up(weights: Array, levels: list[list[Position]], last: Answers) -> Answers:
    """The answers of all the levels, from those of the last. The network chooses among equals."""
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
    """X's moves from eight marks on. Each is the network's favourite among those that win."""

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
    """The mover's, by the network, unless the game is decided within two more moves."""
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
    parser.add_argument("--megabytes", type=int, default=4096, help="for the solver: a power of 2")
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
    about = "Written by scripts/gravity/openings.py. gravity.py says how to read it."
    text = f'"""{about}"""\n\nTABLE = b"""{table_text(answers)}"""\n'
    (ROOT / "ttt/engine/openings/table.py").write_text(text, newline="\n")
    print(f"{len(answers):,} positions in {len(text):,} bytes.")


if __name__ == "__main__":
    main()
