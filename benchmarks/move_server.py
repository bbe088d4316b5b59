"""Runs on Pyodide for the matches: reads a request per line, and prints the move and its time."""

import json
import sys
import time

from ttt import GameState
from ttt.engine.engine import Engine
from ttt.rules.notation import read_moves, square_name


def main() -> None:
    engine = Engine(time.time)
    for line in sys.stdin:
        rules, moves, level, seed, seconds = json.loads(line)
        game = GameState(rules)
        for move in read_moves(moves):
            game.add_move(move)
        start = time.time()
        answer = list(engine.think(game, level, seed, seconds))[-1]
        print(square_name(answer), time.time() - start, flush=True)


if __name__ == "__main__":
    main()
