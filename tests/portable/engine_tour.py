"""Play every kind of game. All three Pythons must print the same."""

import time

from ttt import GameState
from ttt.engine import choose_move
from ttt.engine.engine import Engine
from ttt.levels import LEVELS
from ttt.rules.notation import write_moves

engine = Engine(time.time)


def play(rules, level, seed, seconds):
    game = GameState(rules)
    while game.winner() is None:
        game.add_move(list(engine.think(game, level, seed, seconds))[-1])
    return game


for rules in ("classic", "misere", "infinite"):
    for level in LEVELS:
        games = [play(rules, level, seed, 0) for seed in (0, 1, 2, -7, 2**31, 10**30)]
        print(rules, level, [write_moves(game.moves) for game in games])

for rules in ("ultimate", "gomoku", "gravity", "4x4-4", "4x3-3"):
    for level in LEVELS:
        game = play(rules, level, 5, 0.002)
    game.undo_last()
    assessment = list(engine.assess(game, 0.05))[-1]
    move = choose_move(game, seconds=0)
    assert move in game.legal_moves(), (move, game)
    print(rules, assessment.best in assessment.verdicts)
