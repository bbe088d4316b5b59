"""Count the wins that a hint proves on CPython, and check each against every defence.

python -m benchmarks.proofs FILE      # a position of gomoku at the start of each line
python -m benchmarks.proofs --games 20   # or every position of seeded games, hard against hard
"""

import argparse
import random
import sys
import time
from collections import Counter
from collections.abc import Iterable, Iterator

from benchmarks.matches.match import opening
from benchmarks.proof_checker import ProofChecker
from ttt import GameState, Move
from ttt.engine.engine import Engine
from ttt.engine.verdict import LOSS, WIN
from ttt.levels import THINKING_SECONDS
from ttt.rules.notation import square_name, write_moves

# A position may have 200 proved losses, so only the longest and this many others are checked.
_LOSSES_CHECKED = 2
_ADVICE_SECONDS = 10


def seeded_positions(rules: str, seeds: Iterable[int]) -> Iterator[GameState]:
    engine = Engine(time.time)
    for seed in seeds:
        game = opening(rules, seed)
        while game.winner() is None:
            yield game.copy()
            game.add_move(list(engine.think(game, "hard", seed, 1))[-1])


def check(game: GameState, engine: Engine, seconds: float, longest: int = 999) -> Counter[str]:
    """Check the engine's claims of up to `longest` plies about `game`.

    Return the counts of wins, losses, false claims and defences tried.
    """
    best, verdicts, _ = list(engine.assess(game, seconds))[-1]
    plies = {move: verdict.plies or 999 for move, verdict in verdicts.items()}
    losses = sorted(
        (move for move in verdicts if verdicts[move].outcome == LOSS), key=plies.__getitem__
    )
    losses = [move for move in losses if plies[move] <= longest]
    chosen = losses[-1:] + random.Random(0).sample(
        losses[:-1], min(_LOSSES_CHECKED, len(losses[:-1]))
    )
    if best in verdicts and verdicts[best].outcome == WIN and plies[best] <= longest:
        chosen.insert(0, best)

    def advise(position: GameState, left: int) -> Move:
        for found in engine.assess(position, _ADVICE_SECONDS):
            if found.estimate == 1 and (found.verdicts[found.best].plies or left) <= left:
                break
        return found.best

    checker, counts = ProofChecker(game, advise), Counter[str]()
    for move in chosen:
        outcome = verdicts[move].outcome
        counts[outcome] += 1
        if not (checker.wins if outcome == WIN else checker.loses)(move, plies[move]):
            counts["false"] += 1
            print(
                f"{write_moves(game.moves)}: {square_name(move)} is no {outcome} in {plies[move]}"
            )
    counts["defences"] = checker.defences_tried
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("file", nargs="?", type=argparse.FileType(encoding="utf-8-sig"))
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--rules", default="gomoku")
    args = parser.parse_args()
    try:
        lines = [line.split() for line in args.file or []]
        texts = [words[0] for words in lines if words and not words[0].startswith("#")]
        games = [GameState.from_moves(text, args.rules) for text in texts]
        games = games if args.file else list(seeded_positions(args.rules, range(args.games)))
        counts = sum(
            (check(one, Engine(time.time), THINKING_SECONDS) for one in games), Counter[str]()
        )
    except ValueError as error:
        parser.error(str(error))
    print(
        f"{len(games)} positions, {counts[WIN]} proved won. Those wins and {counts[LOSS]} losses"
        f" met {counts['defences']:,} defences; {counts['false']} were false."
    )
    sys.exit(bool(counts["false"]))


if __name__ == "__main__":
    main()
