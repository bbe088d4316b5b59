"""Paint the cells of the board, and move the keyboard's focus among them."""

from ttt.rules.marks import EMPTY
from ttt.rules.moves import Move
from ttt.rules.notation import LETTERS
from ttt.web.markup import escape
from ttt.web.model import PLAIN, Board, Grid, Look
from ttt.web.view.dom import Element, Event, by_id, set_attribute
from ttt.web.view.overlay import ruling_html

_TO_THE_EDGE = 999
STEPS = {
    "arrowup": (-1, 0),
    "arrowdown": (1, 0),
    "arrowleft": (0, -1),
    "arrowright": (0, 1),
    "home": (0, -_TO_THE_EDGE),
    "end": (0, _TO_THE_EDGE),
    "pageup": (-_TO_THE_EDGE, 0),
    "pagedown": (_TO_THE_EDGE, 0),
}
_CORNERS = {"home": (-_TO_THE_EDGE, -_TO_THE_EDGE), "end": (_TO_THE_EDGE, _TO_THE_EDGE)}


class Cells:
    """This object owns the board's buttons. It keeps them, and repaints only those that change."""

    def __init__(self, side: int = 3) -> None:
        """Take over the board that is in the HTML. With a `side` of 0 there is none yet."""
        self._adopt(Grid(side, side, "small", ""))

    def _adopt(self, grid: Grid) -> None:
        self.grid = grid
        self._buttons = by_id("board").querySelectorAll("button")
        self._marks = [[EMPTY] * grid.cols for _ in range(grid.rows)]
        self._looks: dict[Move, Look] = {}
        self._unnamed: set[Move] = set()  # Their names for a screen reader are out of date.
        self._tapped: Move | None = None  # This cell was tapped since the last `paint`.
        self.tab_stop = Move(0, 0)

    def paint(self, board: Board) -> None:
        if board.grid[:3] != self.grid[:3]:
            self._rebuild(board)
        looks = board.looks
        changed = {move for move in looks if looks[move] != self._looks.get(move)}
        changed.update([move for move in self._looks if move not in looks])
        for row, (new, old) in enumerate(zip(board.marks, self._marks)):
            if new != old:
                changed.update([Move(row, col) for col in range(len(new)) if new[col] != old[col]])
        for move in changed:
            self._paint_cell(board, move)
        self._unnamed.update(changed)
        if not self._tapped:  # After a tap, the names wait until its mark has been drawn.
            self.paint_names(board)
        self._marks, self._looks, self._tapped = board.marks, looks, None

    def paint_names(self, board: Board) -> None:
        """Tell a screen reader what the cells that `paint` has changed now hold."""
        moves, self._unnamed = list(self._unnamed), set()
        for move, name in zip(moves, board.spoken(moves)):
            self._cell(move).setAttribute("aria-label", name)

    def note_tap(self, move: Move) -> None:
        self._tapped = move
        self.set_tab_stop(move)  # Safari does not focus what is tapped.

    @property
    def has_columns(self) -> bool:
        """Say whether a player chooses a column, and not a square."""
        return "columns" in self.grid.style

    def set_tab_stop(self, move: Move) -> None:
        """Make `move` the cell that the Tab key reaches. The whole board is a single tab stop."""
        if move != self.tab_stop:
            self._cell(self.tab_stop).setAttribute("tabindex", "-1")
            self._cell(move).setAttribute("tabindex", "0")
            self.tab_stop = move

    def move_focus(self, event: Event) -> None:
        """Move the focus if the key is an arrow, Home, End, Page Up or Page Down."""
        step = (_CORNERS if event.ctrlKey or event.metaKey else STEPS).get(event.key.lower())
        if event.altKey or not step:
            return
        event.preventDefault()
        down, across = step
        row = max(0, min(self.grid.rows - 1, self.tab_stop.row + down))
        col = max(0, min(self.grid.cols - 1, self.tab_stop.col + across))
        self._cell(Move(row, col)).focus()

    def focus(self) -> None:
        self._cell(self.tab_stop).focus()

    def _cell(self, move: Move) -> Element:
        return self._buttons.item(move.row * self.grid.cols + move.col)

    def _rebuild(self, board: Board) -> None:
        grid, frame = board.grid, by_id("frame")
        rows, cols = range(grid.rows), range(grid.cols)
        frame.style.setProperty("--rows", str(grid.rows))
        frame.style.setProperty("--cols", str(grid.cols))
        frame.className = grid.style
        by_id("letters").innerHTML = "".join([f"<i>{LETTERS[col]}</i>" for col in cols])
        by_id("numbers").innerHTML = "".join([f"<i>{row + 1}</i>" for row in rows])
        by_id("ruling").innerHTML = ruling_html(grid) if "stones" in grid.style else ""
        by_id("board").innerHTML = "".join([_row_html(board, row) for row in rows])
        self._adopt(grid)
        if "dense" in grid.style:
            self.tab_stop = Move(grid.rows // 2, grid.cols // 2)
        self._cell(self.tab_stop).setAttribute("tabindex", "0")

    def _paint_cell(self, board: Board, move: Move) -> None:
        cell, mark = self._cell(move), board.marks[move.row][move.col]
        look, old = board.looks.get(move, PLAIN), self._looks.get(move, PLAIN)
        if mark != self._marks[move.row][move.col]:
            cell.setAttribute("data-mark", mark.strip())
            cell.toggleAttribute("data-arrived", move != self._tapped)  # Such a mark is animated.
        for cue in look.cues + old.cues:
            if (cue in look.cues) != (cue in old.cues):
                cell.toggleAttribute("data-" + cue, cue in look.cues)
        if look.tone != old.tone:
            set_attribute(cell, "data-verdict", look.tone or None)
        if look.ghost != old.ghost:
            set_attribute(cell, "data-ghost", look.ghost or None)
        if look.text != old.text:
            cell.textContent = look.text


def cell_at(target: Element) -> Element:
    """Return the cell that a pointer event's target belongs to, or None.

    Beside a round stone, the target is the element that holds the cell.
    """
    if target.hasAttribute("data-row"):
        return target
    return target.firstElementChild if target.getAttribute("role") == "gridcell" else None


def move_of(cell: Element) -> Move:
    return Move(int(cell.getAttribute("data-row")), int(cell.getAttribute("data-col")))


def _row_html(board: Board, row: int) -> str:
    names = board.spoken([Move(row, col) for col in range(board.grid.cols)])
    cells = [
        f'<div role="gridcell"><button type="button" data-row="{row}" data-col="{col}" data-mark=""'
        f' tabindex="-1" aria-label="{escape(name)}"></button></div>'
        for col, name in enumerate(names)
    ]
    return f'<div role="row" style="--row:{row}">' + "".join(cells) + "</div>"
