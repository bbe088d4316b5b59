"""This bot tries each move in many random games, so it suits big games such as ultimate."""

import random

from ttt import DRAW, GameState, Move

PLAYOUTS = 200  # In all, for one move.


def playout(game: GameState, me: str) -> float:
    """Play `game` to its end at random."""
    while game.winner() is None:
        game.add_move(random.choice(game.legal_moves()))
    return 0.5 if game.winner() == DRAW else float(game.winner() == me)


def choose(game: GameState) -> Move:
    me, moves = game.current_player, game.legal_moves()
    tries = max(1, PLAYOUTS // len(moves))
    return max(moves, key=lambda move: sum(playout(game.after(move), me) for _ in range(tries)))
