"""Read a game from a pasted link: ours, uttt.ai's, or that of a solver of four in a row."""

from ttt.rules.fragment import is_link, read_fields, unescaped
from ttt.rules.marks import O, X
from ttt.rules.moves import Move
from ttt.rules.notation import DIGITS, LETTERS, is_number, quoted, read_moves
from ttt.rules.source import Source
from ttt.rules.transcript import WrittenMoves, check_length, check_turn
from ttt.sentences import say

_MAX_TRIED = 20  # Reading a link is slow, so a text full of equals signs is not read to its end.
_MAX_PIECES = 400  # The longest game has fewer moves.
_ULTIMATE_SQUARES = 81


def find_link(text: str) -> str:
    """Return the fragment of the first of our links in `text`, or "" if there is none."""
    words = text.split()
    starts = [at for at, word in enumerate(words) if "=" in word or "%3D" in word]
    starts = [at for at in starts if "#" in words[at]] + starts
    for start in starts[:_MAX_TRIED]:
        word = words[start]
        first = word[word.find("#") :] if "#" in word else word
        # One key by itself may be part of a sentence, or of the `repr` of a game.
        is_likely = first.startswith("moves=") or any(sign in first for sign in "#&%")
        if is_likely and is_link(first):
            return _with_its_rest(first, words[start + 1 :])
    return ""


def our_link(fragment: str) -> Source:
    """Return the game in one of our links. Raises ValueError for a broken link or a puzzle."""
    fields = read_fields(fragment)
    if "puzzle" in fields:
        raise ValueError("That link is to a puzzle, which only the page can open.")
    return Source(read_moves(fields.get("moves", "")), fields.get("rules") or "classic")


def foreign_link(text: str) -> Source | None:
    """Return the game in another site's link, or None. Raises ValueError for a broken link."""
    text = text.lower()
    actions = _value(text, "actions")
    if "uttt.ai" in text and actions is not None:
        return Source(_ultimate_moves(actions), "ultimate")
    if "uttt.ai" in text and _value(text, "state") is not None:
        raise ValueError(
            say("That link has a position but no moves. Copy uttt.ai’s other link, with “actions”.")
        )
    columns = _value(text, "pos")
    if columns is not None and not columns.strip(DIGITS):
        return WrittenMoves(columns, "gravity")
    return None


def _with_its_rest(first: str, following: list[str]) -> str:
    """Join the start of a link to those of the following words that belong to it.

    A mail program may have broken the link, or a person may have put spaces between the moves.
    """
    if "end=1" in first.lower():
        return first
    rest: list[str] = []
    for word in following[:_MAX_PIECES]:
        if "#" in word or "://" in word:
            break
        rest.append(word)
        if "end=1" in "".join([first[-4:]] + rest[-2:]).lower():
            return first + "".join(rest)
    count = max([0] + [at for at, word in enumerate(rest, 1) if "=" in word and "&" in word])
    if "moves=" in " ".join([first] + rest[:count]).lower().rpartition("&")[2]:
        while count < len(rest) and is_number(rest[count][1:2]):
            count += 1
    return " ".join([first] + rest[:count])


def _value(text: str, key: str) -> str | None:
    """Return the letters and digits that follow `key` in a query, or None if `key` is absent."""
    text = text.replace("&amp;", "&").replace("?", "&").replace("%3f", "&").replace("%3d", "=")
    _, found, rest = text.partition(f"&{key}=")
    first, *lines = rest.split("\n", _MAX_PIECES)
    for line in lines:  # A mail program may have broken the link.
        if not line or line.strip("xo" + DIGITS):
            break
        first += line
    value = first[: len(first) - len(first.lstrip(LETTERS + DIGITS + ",%"))]
    check_length(value)
    return unescaped(value, "%").replace(",", "").strip() if found else None


def _ultimate_moves(actions: str) -> list[Move]:
    """Read uttt.ai's moves. In `x40`, the number is 9 times the small board plus its square."""
    moves = []
    for index, action in enumerate(actions.replace("x", " x").replace("o", " o").split()):
        mark, number = action[0].upper(), action[1:]
        if mark not in (X, O) or not is_number(number) or int(number) >= _ULTIMATE_SQUARES:
            raise ValueError(
                say(
                    "Move {number}, {word}, is not a move such as x40.",
                    number=index + 1,
                    word=quoted(action),
                )
            )
        check_turn(index, mark)
        board, square = divmod(int(number), 9)
        moves.append(Move(board // 3 * 3 + square // 3, board % 3 * 3 + square % 3))
    return moves
