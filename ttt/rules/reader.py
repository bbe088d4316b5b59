"""Find out which form a pasted game has, for `GameState.from_text` and for the page."""

from ttt.rules.catalog import NAMED, marks_fall_in, rules_named
from ttt.rules.diagram import is_drawable, moves_to_reach
from ttt.rules.drawn import DrawnBoard
from ttt.rules.moves import Move
from ttt.rules.notation import DIGITS, LETTERS, is_number, quoted
from ttt.rules.pasted_links import find_link, foreign_link, our_link
from ttt.rules.position import Rules
from ttt.rules.sgf import SgfRecord, find_sgf
from ttt.rules.source import NO_GAME, USUAL_GAMES, Source
from ttt.rules.symbols import is_letter
from ttt.rules.transcript import WrittenMoves, check_length
from ttt.sentences import say, say_count

# An SGF record with its comments is far longer than a list of moves may be.
MAX_LENGTH = 100_000
_GRAVITY_TITLE = "four in a row"
_FEWEST_COLUMNS = 3  # A refusal suggests reading a number as columns if it has this many digits.


class BoardSource(Source):
    """This source is a drawn board. It shows no order of moves, so an order is made up."""

    def __init__(self, drawn: DrawnBoard, named: str) -> None:
        super().__init__((), named)
        self._drawn, self.is_meant = drawn, drawn.is_board

    def has_cells(self, rules: Rules) -> bool:
        try:
            return bool(self._drawn.cells(rules))
        except ValueError:
            return False

    def fit(self, rules: Rules) -> int:
        if self.has_cells(rules):
            return 1 + is_drawable(rules)
        return -sum(map(abs, self._drawn.excess(rules)))

    def moves_in(self, rules: Rules) -> list[Move]:
        if not is_drawable(rules) and not self._drawn.excess(rules)[0]:
            raise ValueError(
                say("There the order of the moves matters, and a board does not show it.")
            )
        boards = self._drawn.readings(rules)
        try:
            moves = moves_to_reach(boards[0], rules)
        except ValueError:
            if len(boards) == 1:
                raise
            moves = moves_to_reach(boards[1], rules)
        self.placed = len(moves)
        return moves


def link_in(text: str) -> str:
    """Return the fragment of our link in `text`, or "". A link in an SGF record is ignored."""
    return "" if len(text) > MAX_LENGTH or find_sgf(text) else find_link(text)


def source_of(text: str, expected: str | None = None) -> Source:
    """Return the Source that reads the form of `text`, or raise ValueError.

    `expected` names a game that the text may be, besides the usual ones.
    """
    if not isinstance(text, str):
        raise ValueError(f'A game is text such as "b2 a1", not of type {type(text).__name__}.')
    if len(text) > MAX_LENGTH:
        raise ValueError(
            say_count(
                "A pasted game may have {count} character.",
                "A pasted game may have {count} characters.",
                MAX_LENGTH,
            )
        )
    text = text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
    record = find_sgf(text)
    if record:
        return SgfRecord(record)
    fragment = find_link(text)
    if fragment:
        return our_link(fragment)
    return foreign_link(text) or _code(text) or _written(_main_part(text), expected)


def _code(text: str) -> Source | None:
    """Read the `repr` of a game. Return None if `text` has none."""
    _, found, call = text.partition("from_moves(")
    texts = call.replace('"', "'").split("'", 4)
    if not found or len(texts) < 3:
        return None
    return WrittenMoves(texts[1], texts[3] if len(texts) > 3 and ")" not in texts[2] else "classic")


def _main_part(text: str) -> str:
    """Return the first game of a renju database, the first block of code, or else all of `text`."""
    if "<move>" in text:
        elements = text.partition("</game>")[0].split("<move>")[1:]
        return " ".join([element.partition("<")[0] for element in elements])
    blocks = text.split("```", 2)
    if len(blocks) < 3:
        return text
    language, line_break, code = blocks[1].partition("\n")
    return code if line_break and language.isalpha() and language.upper().strip("XO") else blocks[1]


def _written(text: str, expected: str | None) -> Source:
    """Read `text` as a drawn board or as a list of moves."""
    check_length(text)
    named, text = _split_name(text)
    rest = _without_introduction(text.replace("\uff1a", ": "))
    given = [rules_named(name) for name in (named, expected) if name]
    games = given + [rules_named(name) for name in USUAL_GAMES]
    boards = [BoardSource(DrawnBoard(one), named) for one in [text] + [rest] * (rest != text)]
    for board in boards:
        if any(map(board.has_cells, games)):
            return board
    moves = WrittenMoves(rest, named, may_flip=True)
    if boards[0].is_meant and not moves.is_complete:
        return boards[0]
    # Letters alone are too often a word, so they are columns only where four in a row is expected.
    is_lettered = moves.has_letters_only and any(map(marks_fall_in, given))
    if "://" in text:
        raise ValueError(NO_GAME)
    if not (moves.is_begun or is_lettered):
        raise ValueError(_advice_on_columns(rest) or NO_GAME)
    moves.check_pairs()
    return moves


def _advice_on_columns(text: str) -> str:
    """Advise the player to paste a number by itself, if it could be a game of four in a row.

    The number is not simply read as columns, because it may as well be a room or a price.
    """
    for word in text.split():
        number = word.strip(".,:;!?()")
        if len(number) >= _FEWEST_COLUMNS and not number.strip("1234567"):
            return say(
                "If {word} is a game of four in a row, paste it without the other words.",
                word=quoted(number),
            )
    return ""


def _split_name(text: str) -> tuple[str, str]:
    """Split a text such as `gomoku: h8 h9` into the game's name, which may be "", and the rest."""
    if text.lstrip().lower().startswith(_GRAVITY_TITLE):
        return "gravity", text.lstrip()[len(_GRAVITY_TITLE) :].lstrip(":.,")
    word = (text.split() or [""])[0]
    name = word.lower().rstrip(":.,")
    is_size = all(map(is_number, name.replace("x", "-").split("-"))) and "x" in name and "-" in name
    if is_size or name in [rules.name for rules in NAMED]:
        return name, text.partition(word)[2]
    return "", text


def _without_introduction(text: str) -> str:
    """Remove what comes before the game, such as `Ann: my game:`, a title or a table's head."""
    lines = text.split("\n")
    if len(lines) > 2 and "|" in lines[0] and "--" in lines[1] and _is_prose(lines[0]):
        return "\n".join(lines[2:])
    start = 0
    for index, line in enumerate(lines):
        head, colon, rest = line.rpartition(": ") if ": " in line else line.rpartition(":")
        # With a number after an earlier colon, as in `Red: 4, Yellow: 3`, the moves have begun.
        has_moves = _has_square(head) or any(one[:1].isdigit() for one in head.split(": ")[1:])
        if colon and _is_prose(head.rpartition(":")[2]) and not has_moves:
            return "\n".join([rest] + lines[index + 1 :])
        if line.strip() and (_has_square(line) or not _is_prose(line)):
            break
        start = index + 1 if line.strip() else start
    return "\n".join(lines[start:] or lines)


def _is_prose(text: str) -> bool:
    """Say whether `text` has a word other than marks and the players' colours."""
    letters = "".join([char if is_letter(char) else " " for char in text.lower()])
    words = [word for word in letters.split() if word not in ("black", "white", "red", "yellow")]
    return any(len(word) > 1 and word.strip("xoryb") for word in words)


def _has_square(text: str) -> bool:
    last = before = " "
    for char in text.lower():
        if char in DIGITS and last in LETTERS and before not in LETTERS:
            return True
        before, last = last, char
    return False
