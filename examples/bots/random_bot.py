"""This bot plays any legal move, in any game."""

import random

from ttt import GameState, Move


def choose(game: GameState) -> Move:
    return random.choice(game.legal_moves())
