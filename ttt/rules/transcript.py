"""Read a list of moves as people write it: `b2a1c3`, `1. b2 a1 2. c3 1-0`, or columns (`4453`)."""

from typing import TYPE_CHECKING

from ttt.rules.catalog import marks_fall_in
from ttt.rules.marks import DRAW, O, X, player_of
from ttt.rules.moves import Move
from ttt.rules.notation import (
    DIGITS,
    LETTERS,
    is_number,
    is_printable,
    quoted,
    read_moves,
    square_name,
    to_ascii,
)
from ttt.rules.position import Rules
from ttt.rules.source import Source
from ttt.sentences import joined, say, say_count

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

MAX_LENGTH = 10_000
# Pasting, a Python list, a table or an annotator may leave these characters between moves.
_BLANKS = "\t\r\n\u00a0\u202f\u3000\ufeff,;、。،؛!?#()[]{}|>→\"'`“”‘’…"  # noqa: RUF001
_RESULTS = (
    (X, ("1-0", "x wins", "x won", "black wins", "black won")),
    (O, ("0-1", "o wins", "o won", "white wins", "white won")),
    (DRAW, ("1/2-1/2", "½-½", "0.5-0.5", "draw", "tie")),
    ("", ("*",)),
)
_PLAYERS = {"x": X, "o": O, "black": X, "white": O}
_COLOURS = ("red:", "yellow:")
_COLUMN_LETTERS = LETTERS[:7]
# After this many columns in one word, a number by itself may be a solver's score.
_LONG_RUN = 5


class WrittenMoves(Source):
    """This source is a written list of moves. A text that is too long raises ValueError.

    With `may_flip`, a game of four in a row may count its rows from the bottom.
    """

    def __init__(self, text: str, named: str = "", may_flip: bool = False) -> None:
        super().__init__((), named)
        check_length(text)
        # The page's own list starts with this word.
        text = to_ascii(text.replace(say("Start"), "", 1)).lower()
        for dash in "–—−":  # noqa: RUF001
            text = text.replace(dash, "-")
        # Either of these colours may begin, and whichever does is X.
        for colour, mark in zip(sorted(_COLOURS, key=(text + " ".join(_COLOURS)).find), "xo"):
            text = text.replace(colour, mark + ":")
        self._text = _without_tags(text)
        self._may_flip = may_flip
        dotted = self._text if "(" in text else self._text.replace(")", ". ")
        spaced = [char if is_printable(char) and char not in _BLANKS else " " for char in dotted]
        rest, self.result = _split_result(" ".join("".join(spaced).split()))
        words = [word for word in rest.split() if word.strip("*_.-")]
        self._words = [word.strip("*") for word in words[words[:1] == ["start"] :]]
        self._letters = "".join([_without_number(word) for word in self._words])
        moves = "".join([word for word in self._words if word.rstrip(":") not in _PLAYERS])
        self._has_digits_only = bool(moves.strip(".:-")) and not moves.strip(DIGITS + ".:-")

    @property
    def is_begun(self) -> bool:
        """Say whether anything in the text looks like a move."""
        words = [_without_number(word).rpartition(":")[2] for word in self._words]
        has_square = any(word[:1] in LETTERS and is_number(word[1:2]) for word in words)
        return has_square or self._has_digits_only

    @property
    def is_complete(self) -> bool:
        """Say whether the whole text can be read as squares, or the whole text as columns."""
        try:
            return bool(self._digits() if self._has_digits_only else self._squares())
        except ValueError:
            return False

    @property
    def has_letters_only(self) -> bool:
        """Say whether the text could be columns as letters. A word such as `cafe` passes too."""
        return bool(self._letters) and not self._letters.strip(_COLUMN_LETTERS)

    def check_pairs(self) -> None:
        """Raise ValueError if the moves are pairs of numbers, which are ambiguous."""
        if self._has_digits_only and _has_pairs(self._text):
            raise ValueError(
                say("Pairs of numbers can be read in several ways. Write squares such as b2 a1.")
            )

    def games(self) -> tuple[str, ...]:
        return ("gravity",) if self._has_digits_only and not self.named else super().games()

    def fit(self, rules: Rules) -> int:
        if not (self._has_digits_only and marks_fall_in(rules)):
            return 0
        # With a 9, they are more likely the squares of a 3×3 board.
        return -len(self._letters) if "9" in self._letters and len(self._letters) <= 9 else 1

    def moves_in(self, rules: Rules) -> "Iterable[Move]":
        if not marks_fall_in(rules):
            return self._squares()
        if self._has_digits_only:
            return _dropped([(digit, int(digit) - 1, 0) for digit in self._digits()], rules)
        if self.has_letters_only:
            return _dropped([(one, LETTERS.index(one), 0) for one in self._letters], rules)
        moves = self._squares()
        if self._may_flip and moves and moves[0].row == 0:
            return _dropped([(square_name(one), one.col, one.row + 1) for one in moves], rules)
        return moves

    def _squares(self) -> list[Move]:
        if not self._moves:
            words = _without_numbers(self._words)
            # A number with no full stop counts moves only before a square: "1 1" is no move.
            kept = [
                word
                for word, following in zip(words, words[1:] + [""])
                if not (is_number(word) and following and following[0] in LETTERS)
            ]
            self._moves = read_moves(" ".join(_without_players(kept, LETTERS)))
        return self._moves

    def _digits(self) -> str:
        """Return one digit for each move. Raises ValueError if the numbers are ambiguous."""
        words = self._words
        self.check_pairs()
        rows = [line.replace("|", " ").split() for line in self._text.splitlines() if line.strip()]
        if _is_numbered_table(rows):
            words = [word for row in rows for word in row[1:]]
        elif words[0][:2] in ("1.", "1:") and words != ["1."]:
            words = _without_numbers(_without_last_stop(words))
        elif len(words) == 2 and len(words[0]) >= _LONG_RUN and len(words[1].lstrip("-")) < 3:
            if words[1][0] not in "-0":
                unsure = say(
                    "The last number, {word}, may be a move or a solver’s score."
                    " Join it to the others, or remove it.",
                    word=quoted(words[1]),
                )
                raise ValueError(unsure)
            words = words[:1]
        columns = _without_players(words, DIGITS)
        digits = [char for char in "".join(columns) if char in DIGITS]
        # Marks among a few of the numbers are what is left of a board with numbered blanks.
        is_mixed = len(words) - len(columns) not in (0, len(digits))
        if is_mixed or not digits or ":" in "".join(columns):
            raise ValueError(say("Write the columns as numbers from 1 to 7, such as 4453."))
        return "".join(digits)


def check_length(text: str) -> None:
    """Raise ValueError unless `text` is a string of at most MAX_LENGTH characters."""
    if not isinstance(text, str):
        raise ValueError(f'Moves are text such as "b2 a1", not of type {type(text).__name__}.')
    if len(text) > MAX_LENGTH:
        raise ValueError(
            say_count(
                "A list of moves may have {count} character.",
                "A list of moves may have {count} characters.",
                MAX_LENGTH,
            )
        )


def check_turn(index: int, mark: str) -> None:
    """Raise ValueError unless the move at `index` belongs to `mark`."""
    if mark != player_of(index):
        turn = say("Move {number} belongs to {mark}.", number=index + 1, mark=player_of(index))
        raise ValueError(joined(turn, say("X starts, and they take turns.")))


def _dropped(drops: list[tuple[str, int, int]], rules: Rules) -> "Iterator[Move]":
    """Yield the square on which each drop lands, or raise ValueError for an illegal drop.

    A drop is (the move as written, its column, its row from the bottom or else 0). An error names
    the move as it was written, and not by our name for the square.
    """
    heights = [0] * rules.cols
    for number, (written, col, height) in enumerate(drops, 1):
        if not 0 <= col < rules.cols:
            why = say("It is off the board.") if height else say("The columns run from 1 to 7.")
        elif heights[col] == rules.rows:
            why = say("That column is full.")
        elif len(written) > 1 and height != heights[col] + 1:
            square = square_name(Move(heights[col], col))
            why = say("A mark in that column falls to {square}.", square=square)
        else:
            heights[col] += 1
            yield Move(rules.rows - heights[col], col)
            continue
        what = say("Move {number} ({square}) is illegal.", number=number, square=written)
        raise ValueError(joined(what, why))


def _without_tags(text: str) -> str:
    """Remove the tags of XML and HTML, and the header lines of PGN."""
    lines = [line for line in text.splitlines() if not _is_pgn_header(line.strip())]
    first, *pieces = "\n".join(lines).split("<")
    return " ".join([first] + [piece.split(">", 1)[-1] for piece in pieces])


def _is_pgn_header(line: str) -> bool:
    return line[:1] == "[" and line.endswith('"]') and line[1:].partition(' "')[0].isalpha()


def _without_players(words: list[str], move_chars: str) -> list[str]:
    """Remove the player's mark before each move. Raises ValueError if a mark is out of turn.

    The page's own list has such marks. Each move has exactly one character from `move_chars`.
    """
    kept: list[str] = []
    count = 0
    for index, word in enumerate(words, 1):
        player, _, move = word.partition(":")
        if player in _PLAYERS and (move or index < len(words)):
            check_turn(count, _PLAYERS[player])
            word = move
        kept += [word] * bool(word)
        count += len([char for char in word if char in move_chars])
    return kept


def _split_result(text: str) -> tuple[str, str]:
    """Split `text` into its moves and the result at its end, which may be ""."""
    for result, endings in _RESULTS:
        for ending in endings:
            if (" " + text.rstrip(".")).endswith(" " + ending):
                return text.rstrip(".")[: -len(ending)], result
    return text, ""


def _without_numbers(words: list[str]) -> list[str]:
    """Remove the move numbers. Raises ValueError if they fall, as in a newest-first list."""
    kept, last = [], 0
    for word in words:
        rest = _without_number(word)
        number = word[: len(word) - len(rest) - 1] if rest != word else ""
        if is_number(number):
            if int(number) < last:
                raise ValueError(
                    say("The moves’ numbers are out of order at {word}.", word=quoted(word))
                )
            last = int(number)
        kept += [rest] * bool(rest.strip("."))
    return kept


def _without_last_stop(words: list[str]) -> list[str]:
    """Remove the last full stop if it follows a column and not a move number.

    `1. 4 4 2. 5 3.` ends with a column, but `1. 4 4 2.` ends with a move number.
    """
    numbers = [index for index, word in enumerate(words[:-1]) if word.endswith(".")]
    room = numbers[1] - numbers[0] if len(numbers) > 1 else 3
    is_column = numbers and len(words) - numbers[-1] <= room
    return words[:-1] + [words[-1].rstrip(".")] if is_column else words


def _without_number(word: str) -> str:
    """Remove a leading move number, so that `1.b2` and `1:b2` give `b2`, and `1.` gives ""."""
    rest = word.lstrip(DIGITS)
    return rest[1:] if rest != word and rest[:1] in (".", ":") else word


def _has_pairs(text: str) -> bool:
    """Say whether `text` gives rows as well as columns, as in `(1, 1), (0, 2)` or `1,1 0,2`."""
    groups = text.replace("]", ")").split(")")[:-1]
    groups = groups if len(groups) > 1 and "," in groups[0] else text.replace(";", " ").split()
    sizes = [len([one for one in group.split(",") if one.strip()]) for group in groups]
    return sizes.count(2) > 1 and not set(sizes) - {0, 2} and "." not in text[:3]


def _is_numbered_table(rows: list[list[str]]) -> bool:
    """Say whether each line has a move number with no full stop, and then one or two moves."""
    is_counted = all(row[:1] == [str(number)] for number, row in enumerate(rows, 1))
    return is_counted and len(rows) > 1 and all(len(row) in (2, 3) for row in rows)
