"""A list of moves as people write it: `b2a1c3`, `b2, a1, c3`, or `1. b2 a1 2. c3 1-0`."""

from ttt.rules.marks import DRAW, O, X, player_of
from ttt.rules.moves import Move
from ttt.rules.notation import DIGITS, LETTERS, is_number, is_printable, narrow, read_moves
from ttt.sentences import joined, say, say_count

MAX_LENGTH = 10_000
# What pasting, a Python list or an annotator leaves between moves.
_BLANKS = "\t\r\n\u00a0\u3000\ufeff,;、。،؛!?#()[]{}\"'`“”‘’…"  # noqa: RUF001
_RESULTS = (
    (X, ("1-0", "x wins", "x won")),
    (O, ("0-1", "o wins", "o won")),
    (DRAW, ("1/2-1/2", "½-½", "0.5-0.5", "draw", "tie")),
    ("", ("*",)),
)


def read_transcript(text: str) -> tuple[list[Move], str]:
    """The moves; and the result that follows them, or "". Raises ValueError."""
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
    # The page's own list starts with this word.
    text = text.replace(say("Start"), "", 1)
    chars = narrow(text.replace("–", "-").replace("—", "-"))
    spaced = "".join(
        [char if is_printable(char) and char not in _BLANKS else " " for char in chars]
    )
    rest, result = _split_result(" ".join(spaced.lower().split()))
    words = [_without_number(word) for word in rest.split()]
    # A number with no full stop counts moves only before a square: "1 1" is a row and a column.
    kept = [
        word
        for word, following in zip(words, words[1:] + [""])
        if not (is_number(word) and following and following[0] in LETTERS)
    ]
    return _read_marked(kept), result


def _read_marked(words: list[str]) -> list[Move]:
    """The page's own list has the player's mark before each square."""
    squares: list[str] = []
    count = 0
    for word in words[words[:1] == ["start"] :]:
        if word.rstrip(":").upper() not in (X, O) or word == words[-1]:
            squares.append(word)
            count += len([char for char in word if char in LETTERS])
        elif word[0].upper() != player_of(count):
            turn = say("Move {number} belongs to {mark}.", number=count + 1, mark=player_of(count))
            raise ValueError(joined(turn, say("X starts, and they take turns.")))
    return read_moves(" ".join(squares))


def _split_result(text: str) -> tuple[str, str]:
    for result, endings in _RESULTS:
        for ending in endings:
            if (" " + text.rstrip(".")).endswith(" " + ending):
                return text.rstrip(".")[: -len(ending)], result
    return text, ""


def _without_number(word: str) -> str:
    """`b2` for `1.b2` or `1:b2`, and nothing for `1.`."""
    rest = word.lstrip(DIGITS)
    return rest[1:] if rest != word and rest[:1] in (".", ":") else word
