"""Play pairs of games from seeded openings in parallel, and save each game as it ends."""

import json
import random
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path
from threading import Event

from benchmarks.matches.players import Chooser, Entrant, PlayerError
from benchmarks.matches.results import Pair, Result, Sprt
from ttt import DRAW, GameState, IllegalMoveError, Move
from ttt.rules.notation import write_moves


def opening(rules: str, seed: int) -> GameState:
    """Return a game after two random moves.

    Gomoku gets three moves within the middle 7×7 instead, which evens the sides out.
    """
    game, chance = GameState(rules), random.Random(seed)
    middle = [Move(row, col) for row in range(4, 11) for col in range(4, 11)]
    for _ in range(3 if rules == "gomoku" else 2):
        moves = [move for move in game.legal_moves() if rules != "gomoku" or move in middle]
        game.add_move(chance.choice(moves))
    return game


class PairedMatch:
    """A paired match plays each opening twice, with the sides swapped."""

    def __init__(self, rules: str, ours: Entrant, theirs: Entrant, results: Path) -> None:
        self._rules = rules
        self._entrants = (ours, theirs)
        self._folder = results / f"{rules} {ours.label} {theirs.label}"
        self._folder.mkdir(parents=True, exist_ok=True)

    def play(self, openings: range, workers: int, sprt: Sprt | None) -> list[Pair]:
        """Play until the openings run out or `sprt` is decided, and return the pairs of results."""
        pairs: list[Pair] = []
        waiting, stopped = iter(openings), Event()

        def work() -> None:
            try:
                for pair in self._pairs(waiting):
                    pairs.append(pair)
                    if stopped.is_set() or (sprt and sprt.is_decided(pairs)):
                        break
                else:
                    return
            except BaseException:
                stopped.set()
                raise
            stopped.set()

        with ThreadPoolExecutor(workers) as pool:
            for job in [pool.submit(work) for _ in range(workers)]:
                job.result()
        return pairs

    def _pairs(self, openings: Iterator[int]) -> Iterator[Pair]:
        with ExitStack() as programs:
            ours, theirs = [programs.enter_context(one.start()) for one in self._entrants]
            for number in openings:
                yield self._game(number, "X", ours, theirs), self._game(number, "O", ours, theirs)

    def _game(self, number: int, mark: str, ours: Chooser, theirs: Chooser) -> Result:
        """Play one game with our player as `mark`, or read its result if it is already saved."""
        path = self._folder / f"{number}{mark}.json"
        if path.exists():
            return Result(**json.loads(path.read_text()))
        game, longest = opening(self._rules, number), 0.0
        while game.winner() is None:
            is_ours, start = game.current_player == mark, time.perf_counter()
            move = (ours if is_ours else theirs)(game, number * 1000 + len(game.moves))
            longest = max(longest, time.perf_counter() - start if is_ours else 0)
            try:
                game.add_move(move)
            except IllegalMoveError as error:
                name = self._entrants[not is_ours].label
                raise PlayerError(f"{name} made an illegal move. {error}") from None
        points = {mark: 1, DRAW: 0.5}.get(str(game.winner()), 0)
        result = Result(points, longest, write_moves(game.moves))
        path.write_text(json.dumps(asdict(result)))
        return result
