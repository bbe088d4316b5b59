"""Hold an assignment that has been read. docs/reference/assignments.md describes each key."""

import re
from dataclasses import dataclass, field
from typing import Any

from ttt.classroom.board_format import BoardDrawing, BoardFormat

Points = dict[str, int]  # The keys are criteria, in the order in which they are shown.
GAME_PART, STYLE_PART = "the game", "style"
MOVE_WORD = re.compile("square|row|col(?:umn)?")


@dataclass(frozen=True)
class FunctionCheck:
    name: str
    job: str
    arguments: tuple[str, ...]
    points: Points
    answers: dict[str, tuple[Any, ...]] = field(default_factory=dict)  # The keys are results.
    given: tuple[str, ...] = ()  # The starter meets these criteria already.
    is_optional: bool = False


@dataclass(frozen=True)
class Typing:
    """This record says how a player types a move.

    >>> Typing("move row col").lines(5), Typing("row\\ncol", 1).lines(5), Typing().lines(5)
    (['move 1 2'], ['2', '3'], ['6'])
    """

    move: str = "square"
    count_from: int = 0
    squares: tuple[int | str, ...] = tuple(range(1, 10))

    def lines(self, square: int) -> list[str]:
        return self._filled(*divmod(square, 3), self.squares[square])

    def lines_outside(self) -> list[list[str]]:
        """Return the lines to type for each of a few moves that are off the board."""
        if "square" not in self.move:
            return [self._filled(*pair, "") for pair in ((3, 0), (0, 3), (-1, 0), (0, -1))]
        numbers = [one for one in self.squares if isinstance(one, int)]
        outside: list[object] = [max(numbers) + 1, min(numbers) - 1] if numbers else ["z9"]
        # Python takes -1 for the last item, and finds "12" in "123456789".
        outside += [-1, 12] * (max(numbers, default=10) < 10)
        return [self._filled(0, 0, one) for one in dict.fromkeys(outside) if one not in numbers]

    def _filled(self, row: int, col: int, square: object) -> list[str]:
        words = {"squ": square, "row": row + self.count_from, "col": col + self.count_from}
        return MOVE_WORD.sub(lambda word: str(words[word[0][:3]]), self.move).split("\n")


@dataclass(frozen=True)
class GameCheck:
    points: Points
    before: tuple[str, ...] = ()
    undo: str = ""
    players: tuple[str, ...] = ("X", "O")
    win: tuple[str, ...] = ()
    draw: tuple[str, ...] = ()
    lines: dict[str, str] = field(default_factory=dict)  # If there are any, all output is fixed.


@dataclass(frozen=True)
class ClassCheck:
    """A class check tests a stack of moves or a game's state.

    `methods` maps our name for each method to the course's name.
    """

    kind: str
    name: str
    move: str
    fields: tuple[str, ...]
    methods: dict[str, str]
    points: Points
    answers: dict[str, tuple[Any, ...]] = field(default_factory=dict)


@dataclass(frozen=True)
class Assignment:
    """An assignment holds a task's instructions, starter code and checks.

    `source` is the text of its file. Only a built-in assignment has a `name`.
    """

    source: str = field(repr=False)
    title: str
    instructions: str
    starter: str
    board: BoardFormat
    drawing: BoardDrawing | None
    typing: Typing
    functions: tuple[FunctionCheck, ...]
    classes: tuple[ClassCheck, ...]
    game: GameCheck | None
    style: Points
    name: str = ""

    def __hash__(self) -> int:
        return hash(self.source)

    @property
    def names(self) -> list[str]:
        """Return the names of the functions and classes that a student must define."""
        classes = [name for check in self.classes for name in (check.name, check.move) if name]
        return list(dict.fromkeys([*(check.name for check in self.functions), *classes]))

    @property
    def parts(self) -> list[tuple[str, Points]]:
        """Return the points of each function and class, of the game, and of the rules of style."""
        parts = [(check.name, check.points) for check in self.functions]
        parts += [(check.name, check.points) for check in self.classes]
        return [
            *parts,
            (GAME_PART, self.game.points if self.game else {}),
            (STYLE_PART, self.style),
        ]

    @property
    def out_of(self) -> int:
        return sum(sum(points.values()) for _, points in self.parts)

    @property
    def has_match(self) -> bool:
        return any("beats_easy" in check.points for check in self.functions)

    @property
    def has_bot(self) -> bool:
        return any(check.job == "bot" for check in self.functions)
