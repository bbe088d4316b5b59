"""Choices that outlast a game. The rules, the opponent and the side belong to each game."""

from typing import Any

from ttt.levels import LEVELS
from ttt.match.fields import fill_in
from ttt.match.seats import plain_name


class Settings:
    """From stored fields. One that is absent or of the wrong type has its default."""

    def __init__(self, fields: "dict[str, Any]") -> None:
        self.take_turns = False  # Players swap marks between games.
        self.level = LEVELS[0]  # What the switch to the computer picks.
        self.analysis = False
        self.muted = False
        self.confirm_moves = False  # A tap aims on every board, and not only on small squares.
        self.notation = False  # 3×3 too shows its squares' names and its list of moves.
        self.tutorial_offered = False
        self.solved: list[int] = []  # See ttt/puzzles/catalog.py. Replace it, never change it.
        self.name = ""
        self.tag = ""  # Made for the first game by link.
        self.seed = ""  # A secret, made for the first live game, of which a guest's keys come.
        self.guest = ""  # Player 2's name.
        fill_in(self, fields)
        self.level = self.level if self.level in LEVELS else LEVELS[0]
        self.solved = [number for number in self.solved if type(number) is int]
        self.name, self.guest = plain_name(self.name), plain_name(self.guest)

    def differences(self, other: "Settings") -> "dict[str, Any]":
        mine = self.__dict__
        return {name: mine[name] for name in mine if mine[name] != getattr(other, name)}
