"""Prove every stored puzzle, or those of the sets that are named."""

import argparse
import sys
import time

from scripts.puzzles.check.claims import REFEREES, FalseClaimError, check
from ttt.puzzles.catalog import set_named


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sets", nargs="+", choices=REFEREES, default=REFEREES)
    faults = 0
    for puzzles in map(set_named, parser.parse_args().sets):
        started, proved = time.monotonic(), 0
        for number in puzzles.numbers:
            try:
                check(puzzles.forced_win(number))
                proved += 1
            except FalseClaimError as error:
                faults += 1
                print(f"{puzzles.name}-{puzzles.place_of(number)}: {error}", flush=True)
        took = f"{time.monotonic() - started:.0f} s"
        print(f"{puzzles.name}: {proved} of {len(puzzles.numbers)} proved in {took}", flush=True)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
