"""Read the cells of a board that is drawn as text, with or without bars, labels and brackets.

The same lines can be cut into cells in several ways. The size of the game's board decides which way
is meant.
"""

from typing import TYPE_CHECKING, Any

from ttt.rules.catalog import MIN_SIDE
from ttt.rules.moves import Move
from ttt.rules.notation import DIGITS, LETTERS, is_number, quoted, square_name
from ttt.rules.position import Rules
from ttt.rules.symbols import MARK_LETTERS, is_letter, marks_of, plain_drawing
from ttt.sentences import say, say_count

if TYPE_CHECKING:
    from collections.abc import Iterator

    Table = list[list[str]]

_DIVIDER = "-=_+|: "
_BRACKETS = "[](){}<>\"'`"
_COMMENT = "#/>% \t"
# Each spacing is (offset of the first cell, step between cells, row width - step * columns).
_SPACINGS = ((0, 1, 0), (0, 2, -1), (0, 2, 0), (1, 2, 0), (1, 2, 1), (1, 3, 0))
_MAX_LINES = 100  # The largest board has fewer, even with four lines to a row.


class DrawnBoard:
    """A drawn board is a text that may show a position. Lines of words around it are ignored."""

    def __init__(self, text: str) -> None:
        text = plain_drawing(text)
        self._lists = [] if "|" in text else _bracketed(text)
        lines = [_without_comment_sign(line) for line in text.split("\n")]
        lines = [line for line in lines if line and not _has_words(line)]
        lines = lines if len(lines) <= _MAX_LINES else []
        self._has_bars = len([line for line in lines if "|" in line]) > 1
        if len(self._lists) == 1 and len(self._lists[0][0]) > 1:
            lines, self._lists = self._lists[0], []  # It is a list with a text for each row.
        elif len([line for line in lines if line.strip()]) == 1 and len(lines) < MIN_SIDE:
            lines = _rows_of_one_line("".join(lines).strip())
            self._has_bars = len(lines) > 1 and "|" in lines[0]
        self._lines = [_without_brackets(line) for line in lines]

    @property
    def is_board(self) -> bool:
        """Say whether the text looks like a board, even a faulty one."""
        rows = [line for line in self._lines if "X" in line or "O" in line or "|" in line]
        return bool(rows) and len(self._lines) > 1

    def excess(self, rules: Rules) -> tuple[int, int]:
        """Estimate how many more rows and columns the text has than the game's board."""
        tables = [one for one in self._tables(rules) if one] or [[[]]]
        width = max(map(len, tables[0]))
        return len(tables[0]) - rules.rows, width - rules.cols

    def cells(self, rules: Rules) -> "Table":
        """Return rows of "X", "O" and " ", or raise ValueError to name the likeliest fault."""
        return self.readings(rules)[0]

    def readings(self, rules: Rules) -> "list[Table]":
        """Return a list of one board as `cells` gives it, or two if either colour may be X."""
        tables = list(self._tables(rules))
        sized = [one for one in tables if [len(row) for row in one] == [rules.cols] * rules.rows]
        for table in sized:
            found, _ = marks_of(table)
            if found:
                return found
        table = (sized + tables)[0]
        check_size(table, rules)
        square = marks_of(table)[1]
        raise ValueError(no_mark(table[square.row][square.col], square))

    @property
    def _is_table(self) -> bool:
        return len(self._lists) > 1 and len(self._lists[0]) > 1

    def _tables(self, rules: Rules) -> "Iterator[Table]":
        """Yield each way to cut the text into rows of cells, the likeliest first."""
        cols, rows = rules.cols, self._rows(rules)
        if self._is_table:
            yield self._lists
        if len(rows) == rules.rows and self._has_bars:
            yield from _inside_frame(rows, cols)
            yield _between_bars(rows, cols)
        elif self._has_bars:
            yield [_between_bars([row], cols)[0] for row in rows]
        rows = [row.replace("|", " ") for row in rows]
        yield [_symbols(row, cols) for row in rows]
        if len(rows) == rules.rows:
            yield [_symbols(row, cols) for row in _without_labels(rows)]
            for separator in "\t,;":
                yield _between_bars([row.replace(separator, "|") for row in rows], cols)
        # Here a blank is a space, so that even a line of spaces is a row.
        if len(self._lines) == rules.rows:
            yield from _inside_frame([f"|{line}|" for line in self._lines], cols)
        flat = [cell for row in self._lists for cell in row]
        if not flat and len(rows) == 1 and rows[0].strip(DIGITS + " ,"):
            flat = _symbols(rows[0], rules.rows * cols)
        if len(flat) == rules.rows * cols and (self._is_table or not all(map(is_number, flat))):
            yield [flat[start : start + cols] for start in range(0, len(flat), cols)]

    def _rows(self, rules: Rules) -> list[str]:
        """Return the lines that hold cells, without dividing lines and column labels."""
        lines = [line for line in self._lines if line.strip() or "\t\t" in line]
        if self._has_bars:
            lines = [line for line in lines if "|" in line or _is_divider(line)]
            rows = [line for line in lines if not _is_divider(line)]
        else:
            # Three dashes are three blanks, but more of them than there are columns are a divider.
            lines = [line for line in lines if len(line.strip()) >= MIN_SIDE or "\t" in line]
            rows = [line for line in lines if not _is_divider(line) or _is_blank_row(line, rules)]
        if len(rows) > rules.rows and _is_header(rows[0]):
            lines.remove(rows.pop(0))
        if len(rows) > rules.rows and _is_header(rows[-1]):
            rows.pop()
        if len(rows) <= rules.rows or not self._has_bars:
            return rows
        # A table in Markdown has a heading even when there is nothing to put in it.
        if len(rows) == len(lines) - 1 and _is_divider(lines[1]) and not rows[0].strip("| "):
            return rows[1:]
        bands = _bands(lines)
        return bands if len(bands) == rules.rows else rows


def check_size(table: list[list[Any]], rules: Rules) -> None:
    """Raise ValueError unless `table` has the size of the game's board."""
    if len(table) != rules.rows:
        raise ValueError(
            say_count(
                "That game’s board has {count} row, not {found}.",
                "That game’s board has {count} rows, not {found}.",
                rules.rows,
                found=len(table),
            )
        )
    for number, row in enumerate(table, 1):
        if len(row) != rules.cols:
            raise ValueError(
                say_count(
                    "Row {number} should have {count} square, and has {found}.",
                    "Row {number} should have {count} squares, and has {found}.",
                    rules.cols,
                    number=number,
                    found=len(row),
                )
            )


def no_mark(cell: str, square: Move) -> str:
    """Return the message for a cell that holds neither a mark nor a blank."""
    return say(
        "Square {square} holds {word}. Write X or O, and for a blank a space, -, _ or a full stop.",
        square=square_name(square),
        word=quoted(cell),
    )


def _has_words(line: str) -> bool:
    """Say whether `line` has a word that is not made of marks, such as `turn`."""
    letters = [char if is_letter(char) else " " for char in line]
    return any(
        len(word) > 1 and any(char not in MARK_LETTERS for char in word)
        for word in "".join(letters).split()
    )


def _without_comment_sign(line: str) -> str:
    """Remove the prefix that makes `line` a comment in code, or a quotation in a message."""
    sign = line[: len(line) - len(line.lstrip(_COMMENT))].rstrip()
    return line[len(sign) :]


def _without_brackets(line: str) -> str:
    """Replace each bracket with a space, so that the cells keep their places."""
    for char in _BRACKETS:
        line = line.replace(char, " ")
    return line


def _bracketed(text: str) -> "Table":
    """Return the items of each innermost list, as Python, JSON or NumPy prints it."""
    text = text.replace('"', "'").replace("NONE", "''").replace("NULL", "''")
    if "[" not in text:
        text = text.replace("(", "[").replace(")", "]").replace("{", "[").replace("}", "]")
    lists = []
    for piece in text.split("]")[:-1]:
        inside = piece.rpartition("[")[2]
        if "[" in piece and not _has_words(inside):
            items: list[str] = []
            for index, part in enumerate(inside.split("'")):
                items += [part] if index % 2 else map(_whole, part.replace(",", " ").split())
            lists.append([item if len(item) > 1 else item.strip() for item in items] or [""])
    return lists


def _whole(item: str) -> str:
    """Turn `1.0`, or NumPy's `1.`, into `1`."""
    number, point, rest = item.partition(".")
    return number if point and is_number(number.lstrip("-")) and not rest.strip("0") else item


def _rows_of_one_line(line: str) -> list[str]:
    """Split a board that is written on one line, such as `X-O/-X-/O--`, into its rows."""
    for separator in ("/", ";", "|", ",", " "):
        rows = [row for row in line.split(separator) if row]
        if len(rows) >= MIN_SIDE and min([len(row.strip()) for row in rows]) >= MIN_SIDE:
            return rows if line.strip(DIGITS + separator) else [line]
    return [line]


def _is_divider(line: str) -> bool:
    """Say whether `line` is a dividing line between rows, such as `---+---+---`."""
    if line.strip(_DIVIDER):
        return False
    return "--" in line or "=" in line or "+" in line or ":-" in line or "|" not in line


def _is_blank_row(line: str, rules: Rules) -> bool:
    return not line.strip("-_ ") and len(line.replace(" ", "")) == rules.cols


def _bands(lines: list[str]) -> list[str]:
    """Return one line for each row of a board whose rows are several lines high."""
    bands: list[list[str]] = [[]]
    for line in lines:
        is_divider = _is_divider(line) or ("-" in line and not line.strip("-| "))
        if not is_divider:
            bands[-1].append(line)
        if is_divider or "_" in line:
            bands.append([])
    rows = []
    for band in [one for one in bands if one]:
        rows += [line for line in band if line.strip("_| ")] or band[:1]
    return rows


def _is_sequence(labels: list[str]) -> bool:
    """Say whether `labels` are numbers or letters in rising or falling order.

    The letters may skip I, as they do on a Go board.
    """
    count, letters = len(labels), LETTERS.upper()
    runs = [list(letters[:count]), list(letters.replace("I", "")[:count])]
    for first in (0, 1):
        numbers = range(first, first + count)
        runs += [[str(one) for one in numbers], [str(one % 10) for one in numbers]]
        runs += [
            [f"{one:02}" for one in numbers],
            [(DIGITS + letters)[one % 36] for one in numbers],
        ]
    return count >= MIN_SIDE and (labels in runs or labels[::-1] in runs)


def _is_header(line: str) -> bool:
    labels = line.replace("|", " ").replace("*", " ").split()
    return _is_sequence(labels) or _is_sequence(labels[1:]) or _is_sequence(list("".join(labels)))


def _without_labels(rows: list[str]) -> list[str]:
    """Remove the numbers or letters that label the rows, on either side."""
    words = [row.split() or [""] for row in rows]
    if _is_sequence([one[0].rstrip(":.") for one in words]):
        rows = [row.replace(one[0], "", 1) for row, one in zip(rows, words)]
    if _is_sequence([one[-1] for one in words]):
        rows = [row.rstrip()[: -len(one[-1])] for row, one in zip(rows, words)]
    return rows


def _symbols(row: str, cols: int) -> list[str]:
    words = row.replace(",", " ").replace(";", " ").split()
    return words if len(words) == cols else list("".join(words))


def _is_margin(texts: list[str]) -> bool:
    """Say whether a column lies outside the board, because it is blank or labels the rows."""
    firsts = [(text.split() or [""])[0].strip("*:.") for text in texts]
    return (
        not "".join(firsts)
        or _is_sequence(firsts)
        or _is_sequence([text[1:].split("-")[0] for text in firsts])
    )


def _inside_frame(rows: list[str], cols: int) -> "Iterator[Table]":
    """Yield the ways to read rows that have bars only at their two ends.

    A blank may be a space, so the cells are found by their offsets.
    """
    parts = [row.split("|") for row in rows]
    if any(len(one) != 3 or len(one[1]) != len(parts[0][1]) for one in parts):
        return
    left, inside, right = [[one[place] for one in parts] for place in range(3)]
    for first, step, spare in _SPACINGS if _is_margin(left) and _is_margin(right) else ():
        if len(inside[0]) == step * cols + spare:
            table = [[row[first + step * col].strip() for col in range(cols)] for row in inside]
            if ["".join(row) for row in table] == ["".join(row.split()) for row in inside]:
                yield table


def _between_bars(rows: list[str], cols: int) -> "Table":
    table = _without_margins([row.split("|") for row in rows], cols)
    firsts = [row[0] for row in table]
    # Where the marks are 1 and 2, a first column of 0, 1 and 2 holds no labels.
    others = "".join(["".join(row[1:]) for row in table]).strip()
    is_numeric = others and not (others + "".join(firsts)).strip(DIGITS + " ")
    labels = [(first.split() or [""])[0].rstrip(":.") for first in firsts]
    if not is_numeric and _is_sequence(labels):
        table = [[first] + row[1:] for first, row in zip(_without_labels(firsts), table)]
    return [[_unpadded(cell) for cell in row] for row in table]


def _without_margins(table: "Table", cols: int) -> "Table":
    """Remove the columns that lie outside the outer bars or that hold labels."""
    spare = max(map(len, table)) - cols
    if spare <= 0 or spare > 4:
        return table
    if len(set(map(len, table))) > 1:  # The rows differ. Trim them for the error message.
        return [row if len(row) < 3 or (row[0] + row[-1]).strip() else row[1:-1] for row in table]
    columns = [list(column) for column in zip(*table)]
    # With a bar on one side only, the margin is on the right if nothing at all follows that bar.
    is_right = spare == 1 and not "".join(columns[-1]) and not _are_row_labels(columns[0])
    is_right = is_right and len(columns[0][0]) == len(columns[1][0])
    start = int(not is_right and _is_margin(columns[0]))
    start += spare > 2 and _are_row_labels(columns[1])
    after = columns[start + cols :]
    is_framed = len(after) <= 2 and all(map(_is_margin, after))
    return [row[start : start + cols] for row in table] if is_framed else table


def _are_row_labels(texts: list[str]) -> bool:
    return _is_sequence([text.strip("*:. ") for text in texts])


def _unpadded(cell: str) -> str:
    """Remove the spaces, underscores or Markdown stars around a mark."""
    return cell.strip("_* \t") or cell.strip()[:1]
