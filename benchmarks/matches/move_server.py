"""Play one of our levels in a match: read a request on each line, and print the move.

This file stands alone because players.py copies it beside the `ttt` of any commit, and runs it
there. For that reason it uses only names that all those commits have.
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
