"""Read the main line of a gomoku record in the Smart Game Format: `(;GM[4];B[hh];W[ih])`."""

from typing import TYPE_CHECKING

from ttt.rules.catalog import MAX_SIDE, rules_named
from ttt.rules.diagram import moves_to_reach
from ttt.rules.marks import EMPTY, O, X
from ttt.rules.moves import Move
from ttt.rules.notation import LETTERS, is_number, quoted
from ttt.rules.position import Rules
from ttt.rules.source import Source
from ttt.rules.transcript import check_turn
from ttt.sentences import say

if TYPE_CHECKING:
    from collections.abc import Iterator

_GOMOKU = "4"
# Programs for renju also write these game numbers in GM, or leave GM out.
_RENJU_NUMBERS = ("", "1", "5")
_SIDE, _RUN = 15, 5
_PLAYERS = {"B": X, "W": O}
_PASSES = ("", "tt", "pass", "resign")
_BETWEEN = "(; \t\r\n"
_ANY_CASE = LETTERS + LETTERS.upper()


def find_sgf(text: str) -> str:
    """Return `text` from the start of its first record, or "". Bare moves are put in brackets."""
    pieces = text.split("(")
    for index, piece in enumerate(pieces[1:] if "[" in text else [], 1):
        if ";" in piece[:20] and piece.lstrip()[:1] == ";":
            head = piece.partition("[")[0]
            if not head.strip(_BETWEEN) or ("[" in piece and head.strip(_BETWEEN).isalpha()):
                return "(" + "(".join(pieces[index:])
    bare = text.strip().lstrip(";")
    return f"(;{bare})" if bare[:2] == "B[" else ""


class SgfRecord(Source):
    """This source is an SGF record, in which Black is X. A faulty record raises ValueError."""

    def __init__(self, text: str) -> None:
        header: dict[str, str] = {}
        self._stones: dict[Move, str] = {}
        self._turns: list[tuple[str, str]] = []
        is_edited = False
        for name, value in _main_line(text):
            if name in _PLAYERS:
                self._turns.append((_PLAYERS[name], value.lower()))
            elif name in ("AB", "AW", "AE") and value:
                is_edited = is_edited or name == "AE" or bool(self._turns)
                if not is_edited:
                    self._set_up(value, _PLAYERS[name[1]])
            elif name in ("GM", "SZ", "KM"):
                header.setdefault(name, value)
        cols, colon, rows = header.get("SZ", str(_SIDE)).replace(" ", "").partition(":")
        rows = rows if colon else cols
        if not (is_number(rows) and is_number(cols)):
            raise _damaged("SZ[" + header["SZ"] + "]")
        _check_game(header, int(rows) == int(cols) == _SIDE)
        if is_edited:
            raise ValueError(say("The record adds or removes stones during the game."))
        run = min(_RUN, max(int(rows), int(cols)))
        super().__init__((), f"{rows}x{cols}-{run}")
        self.placed = len(self._stones)
        while self._turns and self._turns[-1][1] in _PASSES:
            self._turns.pop()

    def allows(self, rules: Rules) -> bool:
        """Accept any game of this size but ultimate, since a record gives no winning length."""
        own = rules_named(self.named)
        return (rules.rows, rules.cols) == (own.rows, own.cols) and rules.family != "ultimate"

    def moves_in(self, rules: Rules) -> "Iterator[Move]":
        if self._stones:
            cells = [[EMPTY] * rules.cols for _ in range(rules.rows)]
            for (row, col), mark in self._stones.items():
                if row >= rules.rows or col >= rules.cols:
                    raise _damaged(LETTERS[col] + LETTERS[row])
                cells[row][col] = mark
            yield from moves_to_reach(cells, rules)
        for index, (mark, value) in enumerate(self._turns, self.placed):
            if value in _PASSES:
                raise ValueError(
                    say("Move {number} is a pass, and nobody may pass here.", number=index + 1)
                )
            check_turn(index, mark)
            yield _point(value)

    def _set_up(self, value: str, mark: str) -> None:
        """Place stones before the game. `value` is a point, or two corners of a rectangle."""
        first, last = _point(value.split(":")[0]), _point(value.split(":")[-1])
        if max(last) >= MAX_SIDE or first in self._stones:
            raise _damaged(value)
        for row in range(first.row, last.row + 1):
            for col in range(first.col, last.col + 1):
                self._stones[Move(row, col)] = mark


def _main_line(text: str) -> "Iterator[tuple[str, str]]":
    """Yield the name and the value of each property on the main line.

    The main line takes the first branch of every fork, so it ends at the first `)` outside a value.
    """
    name = ""
    # No value that matters has an escape, so escapes can simply go.
    pieces = text.replace("\\\\", "").replace("\\]", "").split("]")
    for index, piece in enumerate(pieces, 1):
        head, bracket, value = piece.partition("[")
        head, end, _ = head.partition(")")
        written = head.strip(_BETWEEN)
        if written.strip(_ANY_CASE) or (not (end or bracket) and index < len(pieces)):
            raise _damaged(written or "]")
        if end:
            return
        # An old record may write AddBlack for AB. A second value has no name of its own.
        if written:
            is_short = written.isupper() or written.islower()
            name = written.upper() if is_short else "".join(filter(str.isupper, written))
        if index < len(pieces):
            yield name, value.strip()
    raise ValueError(say("The record was cut short. Copy all of it."))


def _check_game(header: dict[str, str], has_gomokus_size: bool) -> None:
    """Raise ValueError unless the record seems to be of gomoku.

    The format's default game is Go, which has a komi and is seldom played on 15×15.
    """
    number, has_komi = header.get("GM", ""), header.get("KM", "").strip("0.")
    if number != _GOMOKU and (has_komi or not has_gomokus_size or number not in _RENJU_NUMBERS):
        raise ValueError(
            say("That record is marked as Go or another game. If it is gomoku, make it say GM[4].")
        )


def _point(value: str) -> Move:
    if len(value) != 2 or value.strip(LETTERS):
        raise _damaged(value)
    return Move(LETTERS.index(value[1]), LETTERS.index(value[0]))


def _damaged(text: str) -> ValueError:
    return ValueError(say("The record cannot be read at {word}.", word=quoted(text)))
