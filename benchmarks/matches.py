"""Plays a match, two games at a time, with our levels running on Pyodide under Node.

    python -m benchmarks.matches ultimate expert mcts

Every move is saved, so a match that is stopped carries on when run again. Each opening is played
twice, with the colours swapped. The exit status is 3 while games are left to play.
"""

import argparse
import json
import math
import random
import statistics
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from benchmarks.openspiel import mcts_move
from benchmarks.pattern_player import pattern_move
from ttt import DRAW, GameState, Move
from ttt.levels import LEVELS
from ttt.rules.marks import player_of
from ttt.rules.notation import read_moves, square_name, write_moves

ROOT = Path(__file__).parent.parent
OPPONENTS = (*LEVELS, "mcts", "mcts-equal-time", "patterns")
SIMULATIONS = 10_000
WORKERS = 2
UNFINISHED = 3


@dataclass(frozen=True)
class Match:
    """`level` has X in the even games."""

    rules: str
    level: str
    opponent: str
    games: int
    seconds: float
    folder: Path

    def load(self, number: int) -> tuple[GameState, list[float]]:
        """A game as far as it has gone, and the time that each of our moves took."""
        game, times = opening(self.rules, number // 2), []
        path = self.folder / f"{number}.txt"
        for line in path.read_text().splitlines() if path.exists() else []:
            square, seconds = line.split()
            game.add_move(read_moves(square)[0])
            times.append(float(seconds))
        return game, times

    def record(self, number: int, move: Move, seconds: float) -> None:
        with (self.folder / f"{number}.txt").open("a") as file:
            print(square_name(move), seconds, file=file)


def opening(rules: str, seed: int) -> GameState:
    """Two random moves; in gomoku three, within the middle 7×7, which evens the sides out."""
    game, chance = GameState(rules), random.Random(seed)
    middle = [Move(row, col) for row in range(4, 11) for col in range(4, 11)]
    for _ in range(3 if rules == "gomoku" else 2):
        moves = [move for move in game.legal_moves() if rules != "gomoku" or move in middle]
        game.add_move(chance.choice(moves))
    return game


def ask(
    server: "subprocess.Popen[str]", player: str, game: GameState, seed: int, seconds: float
) -> tuple[Move, float]:
    """A player's move and, for our levels, the time it took."""
    if player == "mcts":
        return mcts_move(game, seed, SIMULATIONS), 0
    if player == "mcts-equal-time":
        return mcts_move(game, seed, 10**9, seconds), 0
    if player == "patterns":
        return pattern_move(game, seed), 0
    assert server.stdin
    assert server.stdout
    request = [game.rules.name, write_moves(game.moves), player, seed, seconds]
    print(json.dumps(request), file=server.stdin, flush=True)
    square, taken = server.stdout.readline().split()
    return read_moves(square)[0], float(taken)


def play(match: Match, numbers: list[int], stop_at: float) -> None:
    """Carry on with these games until they end or the time comes."""
    command = ["node", "tests/run_python.mjs", "pyodide", "benchmarks/move_server.py"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, cwd=ROOT, stdin=pipe, stdout=pipe, text=True) as server:
        for number in numbers:
            game, _ = match.load(number)
            while game.winner() is None and time.time() < stop_at:
                ours = game.current_player == player_of(number)
                player, seed = match.level if ours else match.opponent, number * 1000
                move, taken = ask(server, player, game, seed + len(game.moves), match.seconds)
                game.add_move(move)
                match.record(number, move, taken if ours else 0)


def report(match: Match) -> str:
    """The score with its standard error, over the finished games."""
    points, longest = [], 0.0
    for number in range(match.games):
        game, times = match.load(number)
        if game.winner():
            points.append({player_of(number): 1, DRAW: 0.5}.get(str(game.winner()), 0))
            longest = max([longest, *times])
    title = f"{match.rules}, {match.level} against {match.opponent}: {len(points)} games"
    if len(points) < 2:
        return title
    error = statistics.stdev(points) / math.sqrt(len(points))
    return (
        f"{title}, won {points.count(1)}, drew {points.count(0.5)}, lost {points.count(0)};"
        f" score {statistics.mean(points):.1%} ± {error:.1%}; longest move {longest:.2f} s"
    )


def unfinished(match: Match) -> list[int]:
    return [number for number in range(match.games) if not match.load(number)[0].winner()]


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("rules", type=lambda name: GameState(name).rules.name)
    parser.add_argument("level", choices=LEVELS)
    parser.add_argument("opponent", choices=OPPONENTS)
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--seconds", type=float, default=1.0, help="thinking time for a move")
    parser.add_argument("--stop-after", type=float, default=math.inf, metavar="SECONDS")
    parser.add_argument("--results", type=Path, default=ROOT / "test-results/matches")
    args = parser.parse_args()
    folder = args.results / f"{args.rules}_{args.level}_{args.opponent}_{args.seconds}"
    folder.mkdir(parents=True, exist_ok=True)
    match = Match(args.rules, args.level, args.opponent, args.games, args.seconds, folder)
    left, stop_at = unfinished(match), time.time() + args.stop_after
    with ProcessPoolExecutor(WORKERS) as pool:
        shares = [left[worker::WORKERS] for worker in range(WORKERS)]
        for job in [pool.submit(play, match, share, stop_at) for share in shares if share]:
            job.result()
    print(report(match))
    return UNFINISHED if unfinished(match) else 0


if __name__ == "__main__":
    sys.exit(main())
