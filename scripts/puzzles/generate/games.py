"""The engine's games against itself, at mixed levels."""

from ttt import GameState
from ttt.engine import choose_move
from ttt.engine.dice import Dice

# These count positions and read no clock, so a seed gives the same game on any machine.
_LEVELS = ("easy", "medium", "medium", "hard", "hard")
_SECONDS = 0.2


def engine_game(rules: str, seed: int, most_moves: int) -> GameState:
    dice, game = Dice(seed), GameState(rules)
    levels = {mark: _LEVELS[dice.below(len(_LEVELS))] for mark in "XO"}
    while game.winner() is None and len(game.moves) < most_moves:
        level = levels[game.current_player]
        game.add_move(choose_move(game, level, dice.below(1 << 30), _SECONDS))
    return game
