"""Choices that outlast a game."""

from ttt.levels import LEVELS


class Settings:
    """The rules, opponent and side are not here: they belong to the game on the board."""

    def __init__(self) -> None:
        self.take_turns = False  # Players swap marks between games.
        self.level = LEVELS[0]  # What the switch to the computer picks.
        self.analysis = False
        self.puzzles_solved = 0
