"""Play the engine's games, and choose which of their positions become puzzles."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from scripts.puzzles.generate.gomoku import GomokuWinFinder
from scripts.puzzles.generate.gravity import GravityWinFinder
from scripts.puzzles.generate.plain import PlainWinFinder, UltimateWinFinder
from scripts.puzzles.generate.solutions import Line, WinFinder, lines_from, win_length
from ttt import GameState
from ttt.engine import choose_move
from ttt.engine.dice import Dice

LENGTHS = range(1, 6)
_MOST_LINES = 16
# These levels count positions and read no clock, so a seed gives the same game on any machine.
_LEVELS = ("easy", "medium", "medium", "hard", "hard")
_SECONDS = 0.2


class Plan(NamedTuple):
    """A plan says how many puzzles a set gets, and which positions qualify."""

    rules: str
    new_finder: Callable[[], WinFinder]
    each: int  # Each mark gets this many puzzles of each length.
    moves_played: range
    fewest_choices: int  # The first move must have this many choices, and only one may win.


class FoundPuzzle(NamedTuple):
    """A found puzzle has its position and solution. Its first fields decide the set's order."""

    length: int
    odds: float  # These are the odds against guessing the first line.
    seed: int
    opening: Line
    lines: list[Line]


PLANS = {
    plan.rules: plan
    for plan in (
        Plan("infinite", PlainWinFinder, 4, range(6, 40), 3),
        Plan("ultimate", UltimateWinFinder, 10, range(81), 4),
        Plan("gomoku", GomokuWinFinder, 10, range(12, 70), 8),
        Plan("gravity", GravityWinFinder, 6, range(8, 36), 5),
    )
}


def find_puzzles(plan: Plan) -> Iterator[FoundPuzzle]:
    """Yield at most one puzzle from each game, until both marks have enough of every length."""
    wanted = Counter({(length, mark): plan.each for length in LENGTHS for mark in "XO"})
    shapes = set()
    for seed in itertools.takewhile(lambda _: wanted.total(), itertools.count()):
        game = _engine_game(plan.rules, seed, plan.moves_played.stop)
        lengths = [length for length in LENGTHS if wanted[length, game.winner() or ""]]
        finder = plan.new_finder()
        for length, position in reversed(_forced_wins(finder, game, max(lengths, default=0))):
            if length not in lengths or shape(position) in shapes:
                continue
            if lines := _solution(plan, finder, position, length):
                wanted[length, position.current_player] -= 1
                shapes.add(shape(position))
                odds = _odds(finder, position, lines)
                yield FoundPuzzle(length, odds, seed, tuple(position.moves), lines)
                break


def shape(game: GameState) -> tuple[tuple[int, int, int], ...]:
    """Return a key that is unchanged if a position is turned, mirrored, shifted or swaps marks."""
    kept = 2 * game.marks_kept  # Where marks vanish, their age matters.
    latest = list(game.moves)[-kept:][::-1]
    marks = [(row, col, age if kept else age % 2) for age, (row, col) in enumerate(latest)]
    views = []
    for turn in range(8):
        marks = [(col, row, age) if turn % 2 else (-row, col, age) for row, col, age in marks]
        top, left = min(mark[0] for mark in marks), min(mark[1] for mark in marks)
        views.append(tuple(sorted((row - top, col - left, age) for row, col, age in marks)))
    return min(views)


def _engine_game(rules: str, seed: int, most_moves: int) -> GameState:
    """Return a seeded game of the engine against itself, with a random level for each side."""
    dice, game = Dice(seed), GameState(rules)
    levels = {mark: _LEVELS[dice.below(len(_LEVELS))] for mark in "XO"}
    while game.winner() is None and len(game.moves) < most_moves:
        level = levels[game.current_player]
        game.add_move(choose_move(game, level, dice.below(1 << 30), _SECONDS))
    return game


def _forced_wins(finder: WinFinder, ended: GameState, most: int) -> list[tuple[int, GameState]]:
    """List the winner's positions backwards from the end, each with the length of its win.

    The list stops at a win in `most` moves, or before a position with no win that short.
    """
    found: list[tuple[int, GameState]] = []
    game = ended.copy()
    game.undo_last()
    while length := win_length(finder, game, most):
        found.append((length, game.copy()))
        if length == most or not (game.undo_last() and game.undo_last()):
            break
    return found


def _solution(plan: Plan, finder: WinFinder, game: GameState, length: int) -> list[Line]:
    """Return the lines of the solution, or [] if the position would make a poor puzzle."""
    if len(game.moves) not in plan.moves_played or finder.choices(game) < plan.fewest_choices:
        return []
    first_moves = list(itertools.islice(finder.winning_moves(game, length), 2))
    if len(first_moves) > 1:
        return []
    lines = list(itertools.islice(lines_from(finder, game, first_moves, length), _MOST_LINES + 1))
    return lines if len(lines) <= _MOST_LINES else []


def _odds(finder: WinFinder, start: GameState, lines: list[Line]) -> float:
    odds, game, first = 1.0, start.copy(), lines[0]
    for ply, move in enumerate(first):
        if ply % 2 == 0:
            right = {line[ply] for line in lines if line[:ply] == first[:ply]}
            odds *= max(1, finder.choices(game) / len(right))
        game.add_move(move)
    return odds
