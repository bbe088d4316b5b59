"""A game in the fragment of a link, read as leniently as chat apps and people make necessary."""

from typing import NamedTuple

from ttt.match.setup import HUMAN, Setup, make_setup, opponent_meant
from ttt.match.timeline import Record, played_moves
from ttt.rules.marks import O, X
from ttt.rules.moves import Move
from ttt.rules.notation import DIGITS, LETTERS, read_moves, write_moves

MAX_LENGTH = 8192
KEYS = ("rules", "moves", "opponent", "you", "puzzle")
_MAX_KEY_LENGTH = 16
_HEX = "0123456789abcdef"
# What a sentence, a quotation or Markdown leaves around a link.
_DEBRIS = " \t\r\n\u00a0\u200b.,;:!/*_~`'\"()[]{}>…”’»。"

Link = NamedTuple("Link", [("setup", Setup), ("moves", "list[Move]"), ("key", str)])


def write_link(link: Link) -> str:
    """The fragment for `link`, with its `#`."""
    rules, opponent, you = link.setup
    fragment = f"#rules={rules}&moves={write_moves(link.moves)}&opponent={opponent}&you={you}"
    return fragment + (f"&game={link.key}" if link.key else "")


def read_fields(fragment: str) -> dict[str, str]:
    """The keys and values of `fragment`, in lower case; empty when it is no link.

    Raises ValueError past MAX_LENGTH.
    """
    if len(fragment) - fragment.startswith("#") > MAX_LENGTH:
        raise ValueError(f"It is longer than {MAX_LENGTH} characters.")
    # A link that passed through two apps may have been encoded, or escaped, by both.
    text = _percent_decoded(_percent_decoded(fragment)).lower().replace("+", " ")
    for separator in ("&amp;", "&amp;", "&#38;", "&#x26;", "?", "#"):
        text = text.replace(separator, "&")
    fields: dict[str, str] = {}
    for pair in text.split("&"):
        name, equals, value = pair.partition("=")
        if equals:
            fields.setdefault(_trimmed(name), _trimmed(value))
    return fields if any(key in fields for key in KEYS) else {}


def is_link(fragment: str) -> bool:
    """Whether `fragment` is meant for us, be it a good link or a bad one."""
    try:
        return bool(read_fields(fragment))
    except ValueError:
        return True


def link_from(fields: dict[str, str]) -> Link:
    """The game that `fields` describe. Raises ValueError. The match checks the moves' legality."""
    you = fields.get("you") or X
    setup = make_setup(
        fields.get("rules") or "classic",
        opponent_meant(fields.get("opponent") or HUMAN),
        {"x": X, "o": O, "0": O}.get(you, you),
    )
    return Link(setup, read_moves(fields.get("moves", "")), plain_key(fields.get("game", "")))


def plain_key(text: str) -> str:
    """The letters and digits that `text` starts with, as many as a game's key may have."""
    start = text[:_MAX_KEY_LENGTH]
    ends = [index for index, char in enumerate(start) if char not in LETTERS + DIGITS]
    return start[: ends[0]] if ends else start


def stored_game_for(link: Link, records: list[Record]) -> Record | None:
    """The game by link that `link` belongs to: the one that shares the most moves with it."""
    best, most = None, -1
    for record in records:
        if record.setup == link.setup:
            shared = _moves_shared(link, record)
            if shared > most:
                best, most = record, shared
    return best


def is_own_link(link: Link, records: list[Record]) -> bool:
    """Whether `link` was sent from here: its game is among `records`, on the other side."""
    sides = [record.setup.you for record in records if link.key and record.key == link.key]
    return any(side != link.setup.you for side in sides)


def _moves_shared(link: Link, record: Record) -> int:
    """How far `link` and `record` run together, or -1 if they are two games."""
    stored = played_moves(record)
    shared = min(len(stored), len(link.moves))
    if stored[:shared] != link.moves[:shared]:
        return -1
    if link.key and record.key:
        return shared if link.key == record.key else -1
    # Without keys the moves are all there is to go by. The mere opening of a finished game
    # is more likely a new challenge than an old link.
    new_challenge = record.result is not None and shared < len(stored)
    return shared if shared and not new_challenge else -1


def _trimmed(text: str) -> str:
    """`text` less the debris at its ends. MicroPython's `strip` would cut characters in half."""
    chars = list(text)
    kept = [index for index, char in enumerate(chars) if char not in _DEBRIS]
    return "".join(chars[kept[0] : kept[-1] + 1]) if kept else ""


def _percent_decoded(text: str) -> str:
    """Undo percent-encoding. Text that would not be UTF-8 stays as it is."""
    pieces = text.split("%")
    try:
        data = [pieces[0].encode()]
        for piece in pieces[1:]:
            if len(piece) >= 2 and not piece[:2].lower().strip(_HEX):
                data.append(bytes([int(piece[:2], 16)]) + piece[2:].encode())
            else:
                data.append(("%" + piece).encode())
        return b"".join(data).decode()
    except UnicodeError:
        return text
