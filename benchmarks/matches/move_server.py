"""Plays for our side of a match: reads a request per line, and prints the move.

It runs beside the `ttt` of any commit, so it keeps to what all of them have.
"""

import json
import sys
import time

from ttt import GameState
from ttt.engine.engine import Engine
from ttt.rules.notation import read_moves, square_name


def main() -> None:
    engine = Engine(time.time)
    print("ready", flush=True)
    for line in sys.stdin:
        rules, moves, level, seed, seconds = json.loads(line)
        game = GameState(rules)
        for move in read_moves(moves):
            game.add_move(move)
        print(square_name(list(engine.think(game, level, seed, seconds))[-1]), flush=True)


if __name__ == "__main__":
    main()
