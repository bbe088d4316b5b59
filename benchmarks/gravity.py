"""Judge Expert at four in a row by the exact solver `bitbully`.

`python3 scripts/test.py --full` installs the solver. Then:

python -m benchmarks.gravity moves    # how often a move keeps the game's value
python -m benchmarks.gravity games    # as X, against the longest defences
python -m benchmarks.gravity proofs   # whether the solver denies any verdict of a hint
python -m benchmarks.gravity table    # the same for every entry of the opening table
"""

import argparse
import random
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import bitbully

from benchmarks.matches.players import Chooser, entrant
from ttt import GameState
from ttt.engine.engine import Engine
from ttt.engine.late import opening_after
from ttt.engine.verdict import LOSS, TIE, WIN

_MARKS, _LATE_FROM, _SLIPS = range(4, 31), 14, 0.25
_MOST_OWN_MARKS = 22  # The solver's score is this minus the winner's marks at the end.


class Judge:
    """A judge asks `bitbully` for the exact value of a position or its moves."""

    def __init__(self) -> None:
        self._solver = bitbully.BitBully()

    def scores(self, game: GameState) -> dict[int, int]:
        """Return the score of each column. A win is above 0, and a sooner win scores more."""
        return dict(sorted(self._solver.score_all_moves(_board(game)).items()))

    def score(self, game: GameState) -> int:
        return int(self._solver.mtdf(_board(game)))

    def keeping(self, game: GameState) -> list[int]:
        """Return the columns that keep the game's value."""
        scores = self.scores(game)
        best = _outcome(max(scores.values()))
        return [col for col, score in scores.items() if _outcome(score) == best]


def positions(judge: Judge, count: int, seed: int) -> Iterator[GameState]:
    """Yield `count` positions in which some move throws the game's value away.

    They come from games in which one move in four is random, and the others keep the value.
    """
    chance = random.Random(seed)
    while count:
        game, marks = GameState("gravity"), chance.choice(_MARKS)
        while len(game.moves) < marks and not game.winner():
            is_slip = chance.random() < _SLIPS
            columns = [move.col for move in game.legal_moves()] if is_slip else judge.keeping(game)
            game.add_move(game.landing((0, chance.choice(sorted(columns)))))
        if not game.winner() and len(judge.keeping(game)) < len(game.legal_moves()):
            count -= 1
            yield game


def count_moves(judge: Judge, expert: Chooser, count: int, seed: int) -> None:
    tried, kept = Counter[bool](), Counter[bool]()
    for number, game in enumerate(list(positions(judge, count, seed))):
        is_late, move = len(game.moves) >= _LATE_FROM, expert(game, number)
        tried[is_late] += 1
        if move.col in judge.keeping(game):
            kept[is_late] += 1
        else:
            print(f"{_columns(game)}: {move.col + 1} throws the value away", flush=True)
    print(f"Kept in {kept.total()} of {tried.total()}: {kept.total() / tried.total():.1%}.")
    print(f"With {_LATE_FROM} marks or more, in {kept[True]} of {tried[True]}.")


def count_games(judge: Judge, expert: Chooser, count: int, seed: int) -> None:
    chance, results = random.Random(seed), Counter[str | None]()
    for number in range(count):
        game = GameState("gravity")
        while not game.winner():
            if game.current_player == "X":
                game.add_move(expert(game, number))
                continue
            scores = judge.scores(game)
            longest = [col for col in scores if scores[col] == max(scores.values())]
            game.add_move(game.landing((0, chance.choice(longest))))
        results[game.winner()] += 1
        if game.winner() != "X":
            print(f"{_columns(game)}: not won", flush=True)
    print(f"Won {results['X']} of {count}, and lost {results['O']}.")


def check_proofs(judge: Judge, count: int, seed: int, seconds: float) -> int:
    """Check the engine's verdicts with the solver, and return how many are false.

    A verdict is false if its result is wrong, or if the game can last longer than it says.
    """
    engine, checked, denied = Engine(time.monotonic), 0, 0
    for game in list(positions(judge, count, seed)):
        scores = judge.scores(game)
        for move, (outcome, plies) in list(engine.assess(game, seconds))[-1].verdicts.items():
            score, marks = scores[move.col], len(game.moves)
            last_move = 2 * (_MOST_OWN_MARKS - abs(score)) - ((score > 0) == (marks % 2 == 0))
            checked += 1
            if outcome != _outcome(score) or (plies and marks + plies < last_move):
                denied += 1
                print(f"{_columns(game)}: {move.col + 1} is no {outcome} in {plies}", flush=True)
    print(f"The solver denies {denied} of {checked:,} verdicts.")
    return denied


def check_table(judge: Judge) -> int:
    """Check each entry of the opening table with the solver, and return how many are false.

    The walk starts at the empty board, and reaches each entry or its mirror image.
    """
    seen, waiting, checked, denied = set(), [GameState("gravity")], 0, 0
    while waiting:
        game = waiting.pop()
        opening = opening_after(game.rules, list(game.moves))
        if not opening:
            continue
        checked += 1
        won = opening.move and game.after(opening.move)
        outcomes = {_outcome(judge.score(game)), _outcome(-judge.score(won)) if won else LOSS}
        if outcomes != {opening.outcome}:
            denied += 1
            print(f"{_columns(game)} is no {opening}", flush=True)
        onward = [game.after(move) for move in game.legal_moves()]
        if won and not won.winner():
            onward += [won.after(move) for move in won.legal_moves()]
        for later in onward:
            shape = str(min(later.board, [row[::-1] for row in later.board]))
            if shape not in seen and not later.winner():
                seen.add(shape)
                waiting.append(later)
    print(f"The solver denies {denied} of {checked:,} entries.")
    return denied


def _board(game: GameState) -> bitbully.Board:
    return bitbully.Board([move.col for move in game.moves])


def _outcome(score: int) -> str:
    return WIN if score > 0 else LOSS if score else TIE


def _columns(game: GameState) -> str:
    return "".join(str(move.col + 1) for move in game.moves)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("part", choices=["moves", "games", "proofs", "table"])
    parser.add_argument("--count", type=int, default=500, help="how many positions or games")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--seconds", type=float, default=1.0)
    parser.add_argument("--python", choices=["pyodide", "cpython"], default="pyodide")
    args, judge = parser.parse_args(), Judge()
    if args.part == "table":
        return bool(check_table(judge))
    if args.part == "proofs":
        return bool(check_proofs(judge, args.count, args.seed, args.seconds))
    with tempfile.TemporaryDirectory() as folder:
        player = entrant("expert", "gravity", args.seconds, args.python, Path(folder))
        with player.start() as expert:
            count = count_moves if args.part == "moves" else count_games
            count(judge, expert, args.count, args.seed)
    return 0


if __name__ == "__main__":
    sys.exit(main())
