"""This bot takes the centre if it is free, and otherwise any square by chance."""

import random

from ttt import GameState, Move


def choose(game: GameState) -> Move:
    moves = game.legal_moves()
    return Move(1, 1) if Move(1, 1) in moves else random.choice(moves)
