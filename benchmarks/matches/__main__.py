"""Play a match, by default two games at a time and with our levels on Pyodide under Node.

    python -m benchmarks.matches gomoku expert expert@HEAD --seconds 0.1 --games 2000 --sprt 50 55

A player is a level; LEVEL@COMMIT; LEVEL@FOLDER, for another checkout; gomocup:PATH, a program
that speaks the Gomocup protocol; mcts; mcts-equal-time; or patterns.

Each opening is played twice, with the colours swapped. Every game is saved, so a match that is
stopped carries on when run again, unless the code in ttt/engine/ has changed.
"""

import argparse
import math
import sys
from pathlib import Path

from benchmarks.matches.match import PairedMatch
from benchmarks.matches.players import ROOT, PlayerError, entrant
from benchmarks.matches.results import Sprt, report
from ttt import GameState


def positive(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise ValueError(text)
    return float(text)


def rule_set(name: str) -> str:
    return GameState(name).rules.name


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("rules", type=rule_set)
    parser.add_argument("player")
    parser.add_argument("opponent")
    parser.add_argument("--games", type=int, default=40, help="the most games to play")
    parser.add_argument("--seconds", type=positive, default=1.0, help="thinking time for a move")
    parser.add_argument("--opponent-seconds", type=positive, metavar="SECONDS")
    parser.add_argument(
        "--sprt",
        nargs=2,
        type=positive,
        metavar=("LOW", "HIGH"),
        help="stop once it is clear which of these two percentages the true score is nearer",
    )
    parser.add_argument("--first-opening", type=int, default=0, metavar="NUMBER")
    parser.add_argument("--python", choices=("pyodide", "cpython"), default="pyodide")
    parser.add_argument("--workers", type=int, choices=range(1, 65), default=2, metavar="COUNT")
    parser.add_argument("--results", type=Path, default=ROOT / "saved-games/matches")
    args = parser.parse_args()
    if args.sprt and not args.sprt[0] < args.sprt[1] < 100:
        parser.error("--sprt takes two percentages, the lower first")
    sprt = Sprt(args.sprt[0] / 100, args.sprt[1] / 100) if args.sprt else None
    times = (args.seconds, args.opponent_seconds or args.seconds)
    try:
        ours, theirs = [
            entrant(name, args.rules, seconds, args.python, args.results)
            for name, seconds in zip((args.player, args.opponent), times)
        ]
        openings = range(args.first_opening, args.first_opening + (args.games + 1) // 2)
        pairs = PairedMatch(args.rules, ours, theirs, args.results).play(
            openings, args.workers, sprt
        )
    except PlayerError as error:
        sys.exit(str(error))
    print(f"{args.rules}, {args.player} against {args.opponent}: {report(pairs, sprt)}")


if __name__ == "__main__":
    main()
