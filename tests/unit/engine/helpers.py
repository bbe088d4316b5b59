"""Give the engine's tests positions, a clock that needs no waiting, and a plain minimax."""

import random

from tests.portable.advisers import ticking
from ttt import DRAW, GameState
from ttt.engine.engine import Engine
from ttt.engine.verdict import LOSS, TIE, WIN, Verdict
from ttt.rules.notation import read_moves

SIGNS = {WIN: 1, TIE: 0, LOSS: -1}


def game_after(rules, moves=""):
    game = GameState(rules)
    for move in read_moves(moves):
        game.add_move(move)
    return game


def counting_engine(readings_per_second=2000):
    """Return an engine whose clock ticks when it is read, so that no result depends on speed."""
    return Engine(ticking(readings_per_second))


def last(steps):
    return list(steps)[-1]


def finished(work):
    """Run a generator to its end, and return its return value."""
    try:
        while True:
            next(work)
    except StopIteration as stop:
        return stop.value


def random_positions(rules, seed):
    """Yield each unfinished position of one random game."""
    game, chance = GameState(rules), random.Random(seed)
    while game.winner() is None:
        yield game
        game.add_move(chance.choice(game.legal_moves()))


def every_position(game, seen=None):
    """Yield each unfinished position that can follow from `game`, once."""
    seen = set() if seen is None else seen
    if game.winner() is None and str(game) not in seen:
        seen.add(str(game))
        yield game
        for move in game.legal_moves():
            game.add_move(move)
            yield from every_position(game, seen)
            game.undo_last()


def winner_after(game, move):
    game.add_move(move)
    winner = game.winner()
    game.undo_last()
    return winner


def wins_in_hand(game):
    return [move for move in game.legal_moves() if winner_after(game, move) == game.current_player]


def loses_at_once(game, move):
    """Say whether the game is lost by `move`, or by one reply to it."""
    mover = game.current_player
    game.add_move(move)
    lost = game.winner() not in (None, DRAW, mover) or bool(wins_in_hand(game))
    game.undo_last()
    return lost


def preference(verdict):
    """Return a sort key that is greatest for the quickest win and least for the quickest loss."""
    sign = SIGNS[verdict.outcome]
    return sign, -sign * verdict.plies


class MinimaxOracle:
    """This oracle tries every move through GameState. One instance serves one rule set."""

    def __init__(self):
        self._known = {}

    def verdicts(self, game):
        legal = game.legal_moves()
        key = (str(game), tuple(legal))
        if key not in self._known:
            self._known[key] = {move: self._verdict(game, move) for move in legal}
        return self._known[key]

    def best(self, game):
        return max(self.verdicts(game).values(), key=preference)

    def _verdict(self, game, move):
        game.add_move(move)
        if game.winner() is None:
            outcome, plies = self.best(game)
            verdict = Verdict({WIN: LOSS, TIE: TIE, LOSS: WIN}[outcome], plies + 1)
        elif game.winner() == DRAW:
            verdict = Verdict(TIE, 1)
        else:
            verdict = Verdict(WIN if game.last_player_won() else LOSS, 1)
        game.undo_last()
        return verdict
