"""This bot wins if it can, and otherwise gives the opponent no win. A fork beats it."""

from ttt import GameState, Move


def winning_moves(game: GameState) -> list[Move]:
    me = game.current_player
    return [move for move in game.legal_moves() if game.after(move).winner() == me]


def choose(game: GameState) -> Move:
    safe = [move for move in game.legal_moves() if not winning_moves(game.after(move))]
    return (winning_moves(game) or safe or game.legal_moves())[0]
