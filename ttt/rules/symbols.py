"""Work out what the symbols in a drawn board stand for: marks, colours, numbers or blanks."""

from ttt.rules.marks import EMPTY, O, X
from ttt.rules.moves import Move
from ttt.rules.notation import is_number, is_printable, to_ascii

_PLAIN = (
    (X, "×✕✖✗✘❌❎╳☓"),  # noqa: RUF001
    (O, "⭕🅾〇Οο"),
    ("○", "◯"),
    (".", "·•∙⋅・□▢◻◽▫⬜⬛◼◾🔲🔳➖🟦＊"),  # noqa: RUF001
    ("|", "│┃║¦┆┊╎丨"),
    ("-", "─━═┄┈╌–—−―‾¯"),  # noqa: RUF001
    (" ", "\u00a0\u2002\u2003\u2007\u202f\u3000"),
    ("", "\ufe0e\ufe0f\u20e3\ufeff"),  # The first three only change the look of an emoji.
)
# Of two colours, the one that comes first here usually begins.
_COLOURS = "R🔴●⚫B🔵Y🟡W○⚪"
_DISCS = "🔴🟡🔵"
_BLANKS = ("", "-", "_", ".", "*")
MARK_LETTERS = X + O + "RYBW"


def is_letter(char: str) -> bool:
    """Say whether `char` is a letter in any script. MicroPython's `isalpha` knows only ASCII."""
    if char < "\x80":
        return char.isalpha()
    return char != "×" and ("\xc0" <= char < "\u2000" or "\u3040" <= char < "\ud7b0")


def plain_drawing(text: str) -> str:
    """Return `text` in capitals, with one character for each kind of line and mark.

    Terminal colour codes are removed.
    """
    first, *pieces = "\n".join(text.replace("\\n", "\n").splitlines()).split("\x1b[")
    text = to_ascii(first + "".join([piece.lstrip("0123456789;")[1:] for piece in pieces]))
    plain = {char: meant for meant, chars in _PLAIN for char in chars}
    for char in set(text):
        if char not in plain and "\u2500" <= char < "\u2580":  # The corners and crossings of boxes.
            plain[char] = "+"
        elif not (is_printable(char) or char in "\t\n"):
            plain[char] = ""
    return "".join([plain.get(char, char) for char in text]).upper()


def marks_of(table: list[list[str]]) -> tuple[list[list[list[str]]], Move]:
    """Return each way to read the cells as "X", "O" and " ", and a square.

    If there is no way, the list is empty and the square is the first that cannot be read.
    """
    cols = len(table[0])
    cells = [cell.strip() for row in table for cell in row]
    numbered = _numbered_blanks(cells, cols)
    cells = ["" if at in numbered else cell for at, cell in enumerate(cells)]
    meanings = _meanings(cells)
    for at, cell in enumerate(cells):
        if cell not in meanings[0]:
            return [], Move(*divmod(at, cols))
    starts = range(0, len(cells), cols)
    boards = [[[one[cell] for cell in cells[at : at + cols]] for at in starts] for one in meanings]
    return boards, Move(0, 0)


def _numbered_blanks(cells: list[str], cols: int) -> list[int]:
    """Return the indexes of blanks that show their number: from 1, from 0, or as on a keypad."""
    numbers = {at: int(cell) for at, cell in enumerate(cells) if is_number(cell) and cell != "0"}
    if set(cells) & set(_BLANKS) or (X not in cells and len(numbers) < len(cells) - 1):
        return []
    places, last_row = list(numbers), len(cells) // cols - 1
    if places and all(numbers[at] == at for at in places):
        return places + [0] * (cells[0] == "0")  # Any other 0 is an O.
    from_one = all(numbers[at] == at + 1 for at in places)
    keypad = all(numbers[at] == (last_row - at // cols) * cols + at % cols + 1 for at in places)
    return places if from_one or keypad else []


def _meanings(cells: list[str]) -> list[dict[str, str]]:
    """Return each likely mapping of symbols to marks. Of two colours, the commoner one is X."""
    blanks = dict.fromkeys(_BLANKS, EMPTY)
    held = set(cells) - set(_BLANKS)
    if X in held or O in held:
        # Where nothing else is a blank, a 0 is one if it cannot be O.
        is_surplus = O in held or cells.count("0") > cells.count(X)
        is_blank = is_surplus and not set(cells) & set(_BLANKS)
        blanks.update({X: X, O: O, "○": O, "0": EMPTY if is_blank else O})
        return [blanks]
    if ("0" in held and held <= {"0", "1", "2"}) or held <= {"0", "1", "-1"}:
        blanks["0"], pair = EMPTY, ["1", "-1" if "-1" in held else "2"]
    else:
        if held & set(_DISCS):  # Beside coloured discs, a white or black one is a hole.
            blanks.update({"⚪": EMPTY, "⚫": EMPTY})
        if ("🔴" in held and "🟡" in held) or cells.count("🔵") > len(cells) // 2:
            blanks["🔵"] = EMPTY
        for hole in "⚪⚫○":
            if cells.count(hole) > len(cells) // 2 + 1:
                blanks[hole] = EMPTY
        pair = ([one for one in _COLOURS if one in held and one not in blanks] + [X, O])[:2]
    lead = cells.count(pair[0]) - cells.count(pair[1])
    orders = [pair] * (lead >= 0) + [pair[::-1]] * (lead <= 0)
    return [dict(list(blanks.items()) + [(first, X), (second, O)]) for first, second in orders]
