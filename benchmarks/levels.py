"""Print the exact odds of each 3×3 level against a random player and against the others.

python -m benchmarks.levels [classic|misere]
"""

import argparse
from functools import cache

from ttt.engine.small.levels import weighted_choices
from ttt.engine.small.masks import FULL, cells_in, has_line
from ttt.engine.small.solver import Solver
from ttt.levels import LEVELS

PLAYERS = ("random", *LEVELS)


def odds(rules: str, x_player: str, o_player: str) -> tuple[float, float]:
    """Return the chances that X wins and that O wins, over every game that the two can play."""
    solver = Solver(rules == "misere")
    list(solver.solve(0, 0))

    @cache
    def from_here(mine: int, theirs: int, mover: str, waiter: str) -> tuple[float, float]:
        if has_line(theirs):
            return (1, 0) if solver.misere else (0, 1)
        if mover == "random" or mine | theirs == FULL:
            choices = [(cell, 1) for cell in cells_in(FULL ^ mine ^ theirs)]
        else:
            list(solver.solve(mine, theirs))
            choices = weighted_choices(solver, mover, mine, theirs)
        total = sum(weight for _, weight in choices)
        wins = losses = 0.0
        for cell, weight in choices:
            lost, won = from_here(theirs, mine | 1 << cell, waiter, mover)
            wins, losses = wins + won * weight / total, losses + lost * weight / total
        return wins, losses

    return from_here(0, 0, x_player, o_player)


def score(rules: str, player: str, opponent: str) -> float:
    """Return the player's mean score over both sides. A draw counts as half a win."""
    won_as_x, lost_as_x = odds(rules, player, opponent)
    lost_as_o, won_as_o = odds(rules, opponent, player)
    return 0.5 + (won_as_x + won_as_o - lost_as_x - lost_as_o) / 4


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="?", default="classic", choices=["classic", "misere"])
    rules = parser.parse_args().rules
    headings = ["Level", "Beats random as X", "As O", "Loses to random"]
    headings += [f"Score against {player}" for player in PLAYERS]
    print("|", " | ".join(headings), "|")
    print("| --- " * len(headings) + "|")
    for level in LEVELS:
        won_as_x, lost_as_x = odds(rules, level, "random")
        lost_as_o, won_as_o = odds(rules, "random", level)
        figures = [won_as_x, won_as_o, (lost_as_x + lost_as_o) / 2]
        figures += [score(rules, level, player) for player in PLAYERS]
        print("|", level, "|", " | ".join(f"{figure:.1%}" for figure in figures), "|")


if __name__ == "__main__":
    main()
