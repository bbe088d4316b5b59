"""The grid of cells. Its buttons last, and only those that change are touched."""

from typing import TYPE_CHECKING

from ttt import words
from ttt.rules.catalog import rules_named
from ttt.rules.marks import DRAW, EMPTY
from ttt.rules.moves import Move
from ttt.rules.notation import LETTERS
from ttt.rules.ultimate import SIDE, board_name, board_of
from ttt.web.dom import by_id, set_attribute
from ttt.web.scene import Label, is_roomy

if TYPE_CHECKING:
    from ttt.rules.position import Rules
    from ttt.rules.state import GameState
    from ttt.web.dom import Element
    from ttt.web.scene import Notes, Scene

    # What is special about a cell: data attributes, "text" on it, and more that is "spoken".
    Look = dict[str, str]

_SPOKEN = (
    ("data-last", "last move"),
    ("data-win", "in the line"),
    ("data-blocked", "not playable"),
    ("data-advised", "suggested"),
)
_DENSE_FROM = 7


class Board:
    def __init__(self) -> None:
        """Take over the 3×3 board that is in the HTML."""
        self._adopt(rules_named("classic"))

    def _adopt(self, rules: "Rules") -> None:
        self._rules = rules
        self._buttons = by_id("board").querySelectorAll("button")
        self._marks = [[EMPTY] * rules.cols for _ in range(rules.rows)]
        self._looks: dict[Move, Look] = {}
        self.tab_stop = Move(0, 0)

    def draw(self, scene: "Scene", notes: "Notes") -> None:
        game = scene.game
        if game.rules.name != self._rules.name:
            self._rebuild(game.rules)
        marks, looks = game.board, _looks(game, notes)
        changed = {move for move in looks if looks[move] != self._looks.get(move)}
        changed.update([move for move in self._looks if move not in looks])
        for row, (new, old) in enumerate(zip(marks, self._marks)):
            if new != old:
                changed.update([Move(row, col) for col in range(len(new)) if new[col] != old[col]])
        for move in changed:
            self._draw_cell(move, marks[move.row][move.col], looks.get(move, {}))
        self._marks, self._looks = marks, looks

    def set_tab_stop(self, move: Move) -> None:
        """The board is one tab stop, which follows the focus."""
        if move != self.tab_stop:
            self._cell(self.tab_stop).setAttribute("tabindex", "-1")
            self._cell(move).setAttribute("tabindex", "0")
            self.tab_stop = move

    def step(self, down: int, across: int) -> None:
        """Move the focus, as far as the edge."""
        row = max(0, min(self._rules.rows - 1, self.tab_stop.row + down))
        col = max(0, min(self._rules.cols - 1, self.tab_stop.col + across))
        self._cell(Move(row, col)).focus()

    def focus(self) -> None:
        self._cell(self.tab_stop).focus()

    def _cell(self, move: Move) -> "Element":
        return self._buttons.item(move.row * self._rules.cols + move.col)

    def _rebuild(self, rules: "Rules") -> None:
        rows, cols = range(rules.rows), range(rules.cols)
        dense = max(rules.rows, rules.cols) >= _DENSE_FROM
        frame, board = by_id("frame"), by_id("board")
        frame.style.setProperty("--rows", str(rules.rows))
        frame.style.setProperty("--cols", str(rules.cols))
        frame.className = rules.family + (" dense" if dense else "")
        by_id("letters").innerHTML = "".join([f"<i>{LETTERS[col]}</i>" for col in cols])
        by_id("numbers").innerHTML = "".join([f"<i>{row + 1}</i>" for row in rows])
        board.setAttribute("aria-label", f"Board: {words.title(rules)}")
        board.innerHTML = "".join([_row_html(row, rules) for row in rows])
        self._adopt(rules)
        if dense:
            self.tab_stop = Move(rules.rows // 2, rules.cols // 2)
        self._cell(self.tab_stop).setAttribute("tabindex", "0")

    def _draw_cell(self, move: Move, mark: str, look: "Look") -> None:
        cell, old = self._cell(move), self._looks.get(move, {})
        if mark != self._marks[move.row][move.col]:
            cell.setAttribute("data-mark", mark.strip())
        for name in set(look) | set(old):
            if look.get(name) == old.get(name) or name == "spoken":
                continue
            if name == "text":
                cell.textContent = look.get(name, "")
            else:
                set_attribute(cell, name, look.get(name))
        cell.setAttribute("aria-label", _spoken(self._rules, move, mark, look))


def _row_html(row: int, rules: "Rules") -> str:
    cells = [
        f'<div role="gridcell"><button type="button" data-row="{row}" data-col="{col}" data-mark=""'
        f' tabindex="-1" aria-label="{_spoken(rules, Move(row, col), EMPTY, {})}"></button></div>'
        for col in range(rules.cols)
    ]
    return '<div role="row">' + "".join(cells) + "</div>"


def _spoken(rules: "Rules", move: Move, mark: str, look: "Look") -> str:
    parts = [words.place(move), mark.strip() or "empty"]
    if rules.family == "ultimate":
        parts.append(board_name(board_of(move)) + " board")
    if look:
        parts += [look["spoken"]] if "spoken" in look else []
        parts += [phrase for name, phrase in _SPOKEN if name in look]
    return ", ".join(parts)


def _looks(game: "GameState", notes: "Notes") -> "dict[Move, Look]":
    looks: dict[Move, Look] = {}

    def add(move: Move, name: str, value: str = "") -> None:
        looks.setdefault(move, {})[name] = value

    for move in _blocked_cells(game):
        add(move, "data-blocked")
    for move in _winning_cells(game):
        add(move, "data-win")
    for move, result in _cells_of_closed_boards(game):
        add(move, "spoken", "drawn" if result == DRAW else f"won by {result}")
    labels = dict(notes.labels)
    if notes.mistake:
        add(notes.mistake, "data-mistake")
        labels[notes.mistake] = Label(
            "loss", "Oops" if is_roomy(game.rules) else "?", "the mistake"
        )
    for move, label in labels.items():
        add(move, "data-verdict", label.tone)
        add(move, "spoken", label.spoken)
        add(move, "text", "" if move == notes.aimed else label.text)
    if game.moves:
        add(game.moves.top(), "data-last")
    if notes.advised:
        add(notes.advised, "data-advised")
    if notes.aimed and notes.aimed in game.legal_moves():
        add(notes.aimed, "data-ghost", game.current_player)
    return looks


def _cells_holding(game: "GameState", wanted: str) -> list[Move]:
    rows = enumerate(game.board)
    return [
        Move(row, col) for row, marks in rows for col, mark in enumerate(marks) if mark == wanted
    ]


def _blocked_cells(game: "GameState") -> list[Move]:
    """Empty cells that the rules do not allow just now. A plain grid has none to look for."""
    if game.winner() is not None or game.rules.family == "grid":
        return []
    allowed = set(game.legal_moves())
    return [move for move in _cells_holding(game, EMPTY) if move not in allowed]


def _winning_cells(game: "GameState") -> list[Move]:
    """In ultimate, these are the winner's marks in the small boards of the line."""
    in_lines = [move for line in game.winning_lines() for move in line]
    if not in_lines or not game.small_boards():
        return in_lines
    return [move for move in _cells_holding(game, str(game.winner())) if board_of(move) in in_lines]


def _cells_of_closed_boards(game: "GameState") -> list[tuple[Move, str]]:
    return [
        (Move(row * SIDE + cell // SIDE, col * SIDE + cell % SIDE), result)
        for row, results in enumerate(game.small_boards())
        for col, result in enumerate(results)
        if result != EMPTY
        for cell in range(SIDE * SIDE)
    ]
