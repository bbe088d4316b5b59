"""Which positions become puzzles, and in what order."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from scripts.puzzles.generate.games import engine_game
from scripts.puzzles.generate.gomoku import GomokuSearch
from scripts.puzzles.generate.gravity import ColumnSearch
from scripts.puzzles.generate.plain import PlainSearch, UltimateSearch
from scripts.puzzles.generate.solutions import Line, Search, lines_from, win_length
from ttt import GameState

LENGTHS = range(1, 6)
_MOST_LINES = 16


class Plan(NamedTuple):
    rules: str
    new_search: Callable[[], Search]
    each: int  # Puzzles of each length, for each mark.
    moves_played: range
    fewest_choices: int  # For the first move, of which just one wins.


class Find(NamedTuple):
    length: int
    odds: float  # Against guessing the first line.
    seed: int
    opening: Line
    lines: list[Line]


PLANS = {
    plan.rules: plan
    for plan in (
        Plan("infinite", PlainSearch, 4, range(6, 40), 3),
        Plan("ultimate", UltimateSearch, 10, range(81), 4),
        Plan("gomoku", GomokuSearch, 10, range(12, 70), 8),
        Plan("gravity", ColumnSearch, 6, range(8, 36), 5),
    )
}


def find_puzzles(plan: Plan) -> Iterator[Find]:
    """At most one from each game, until there are enough of every length for both marks."""
    wanted = Counter({(length, mark): plan.each for length in LENGTHS for mark in "XO"})
    shapes = set()
    for seed in itertools.takewhile(lambda _: wanted.total(), itertools.count()):
        game = engine_game(plan.rules, seed, plan.moves_played.stop)
        lengths = [length for length in LENGTHS if wanted[length, game.winner() or ""]]
        search = plan.new_search()
        for length, position in reversed(_forced_wins(search, game, max(lengths, default=0))):
            if length not in lengths or shape(position) in shapes:
                continue
            if lines := _solution(plan, search, position, length):
                wanted[length, position.current_player] -= 1
                shapes.add(shape(position))
                odds = _odds(search, position, lines)
                yield Find(length, odds, seed, tuple(position.moves), lines)
                break


def shape(game: GameState) -> tuple[tuple[int, int, int], ...]:
    """Equal for positions that are one another turned, mirrored, shifted, or with marks swapped."""
    kept = 2 * game.marks_kept  # Where marks vanish, their age matters.
    latest = list(game.moves)[-kept:][::-1]
    marks = [(row, col, age if kept else age % 2) for age, (row, col) in enumerate(latest)]
    views = []
    for turn in range(8):
        marks = [(col, row, age) if turn % 2 else (-row, col, age) for row, col, age in marks]
        top, left = min(mark[0] for mark in marks), min(mark[1] for mark in marks)
        views.append(tuple(sorted((row - top, col - left, age) for row, col, age in marks)))
    return min(views)


def _forced_wins(search: Search, ended: GameState, most: int) -> list[tuple[int, GameState]]:
    """The winner's turns, back from the end, until one needs `most` moves or more."""
    found: list[tuple[int, GameState]] = []
    game = ended.copy()
    game.undo_last()
    while length := win_length(search, game, most):
        found.append((length, game.copy()))
        if length == most or not (game.undo_last() and game.undo_last()):
            break
    return found


def _solution(plan: Plan, search: Search, game: GameState, length: int) -> list[Line]:
    """Empty if the position would make a poor puzzle."""
    if len(game.moves) not in plan.moves_played or search.choices(game) < plan.fewest_choices:
        return []
    first_moves = list(itertools.islice(search.winning_moves(game, length), 2))
    if len(first_moves) > 1:
        return []
    lines = list(itertools.islice(lines_from(search, game, first_moves, length), _MOST_LINES + 1))
    return lines if len(lines) <= _MOST_LINES else []


def _odds(search: Search, start: GameState, lines: list[Line]) -> float:
    odds, game, first = 1.0, start.copy(), lines[0]
    for ply, move in enumerate(first):
        if ply % 2 == 0:
            right = {line[ply] for line in lines if line[:ply] == first[:ply]}
            odds *= max(1, search.choices(game) / len(right))
        game.add_move(move)
    return odds
