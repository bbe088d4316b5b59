"""Play the engine against itself, find puzzles in its games, and rewrite ttt/puzzles/sets/.

Saves and links hold the puzzles' numbers, so read docs/reference/puzzles.md before you replace a
released set.
"""

import argparse
import textwrap
import time
from pathlib import Path

from scripts.puzzles.generate.choosing import PLANS, FoundPuzzle, find_puzzles
from ttt.rules.notation import write_moves

_SETS = Path(__file__).parents[3] / "ttt/puzzles/sets"
_WIDTH = 100
_MOVES_IN_A_WORD = 10


def module_text(rules: str, puzzles: list[FoundPuzzle]) -> str:
    """Return a set's module. The shortest wins come first, and of those the easiest to guess."""
    paragraphs = "\n\n".join(_paragraph(puzzle) for puzzle in sorted(puzzles))
    about = (
        f"These puzzles are forced wins in {rules}.\n\n"
        "scripts/puzzles/generate writes this file, and ttt/puzzles/forced.py reads it.\n"
    )
    return f'"""{about}"""\n\nPUZZLES = """\n{paragraphs}\n"""\n'


def _paragraph(puzzle: FoundPuzzle) -> str:
    starts = range(0, len(puzzle.opening), _MOVES_IN_A_WORD)
    opening = [write_moves(puzzle.opening[start : start + _MOVES_IN_A_WORD]) for start in starts]
    return textwrap.fill(" ".join([*opening, "=", *map(write_moves, puzzle.lines)]), _WIDTH)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="+", choices=PLANS)
    parser.add_argument("--into", type=Path, default=_SETS, help="the folder to write the sets to")
    args = parser.parse_args()
    args.into.mkdir(parents=True, exist_ok=True)
    for rules in args.sets:
        started, puzzles = time.monotonic(), []
        for puzzle in find_puzzles(PLANS[rules]):
            puzzles.append(puzzle)
            print(f"{rules}, game {puzzle.seed + 1}: a win in {puzzle.length}", flush=True)
        (args.into / f"{rules}.py").write_text(module_text(rules, puzzles), newline="\n")
        print(f"{rules}: {len(puzzles)} puzzles in {time.monotonic() - started:.0f} s", flush=True)


if __name__ == "__main__":
    main()
