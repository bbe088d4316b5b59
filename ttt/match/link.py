"""A game in the fragment of a link, read as leniently as chat apps and people make necessary."""

from ttt.levels import level_meant
from ttt.match.fields import plain_key
from ttt.match.match import Match
from ttt.match.record import Record, new_record
from ttt.match.seats import COMPUTER, named, plain_name
from ttt.rules.marks import O, X, other
from ttt.rules.notation import DIGITS, LETTERS, is_number, read_moves, write_moves
from ttt.sentences import say, say_count

MAX_LENGTH = 8192
_TOO_LONG = say_count(
    "It is longer than {count} character.", "It is longer than {count} characters.", MAX_LENGTH
)
_KEYS = ("rules", "moves", "opponent", "you", "puzzle")
_NAME_KEYS = ("x", "o")
_HEX = "0123456789abcdef"
_RESIGNED = {"x": X, "o": O, "xo": X + O}
# What a sentence, a quotation or Markdown leaves around a link.
_DEBRIS = " \t\r\n\u00a0\u200b.,;:!/*_~`'\"()[]{}>…”’»。"


def write_fragment(pairs: list[tuple[str, str]]) -> str:
    """With its `#`, and with a start and an end by which a cut shows."""
    return "#v=2&" + "".join([f"{key}={value}&" for key, value in pairs]) + "end=1"


def write_link(record: Record) -> str:
    """The fragment that shows `record` to anybody. It gives nobody a seat."""
    return write_fragment(link_pairs(record, for_friend=False))


def link_pairs(record: Record, for_friend: bool) -> list[tuple[str, str]]:
    """The keys and values of a link. With `for_friend`, it has the friend's side of the game."""
    rules, opponent, you = record.setup
    count, opponent = record.standing, "human" if record.is_far else opponent
    pairs = [
        ("rules", rules),
        ("moves", record.first_moves(count)),
        ("opponent", "link" if for_friend else opponent),
        ("you", other(you) if for_friend else you),
    ]
    if record.stored:
        x, o = record.seat_of(X), record.seat_of(O)
        extras = [
            ("game", record.key),
            ("at", str(record.shown) if record.shown < count else ""),
            ("x", _escaped(x.name)),
            ("o", _escaped(o.name)),
            ("tags", f"{x.tag}-{o.tag}" if for_friend and record.first.tag else ""),
            ("resigned", record.resigned),
        ]
        pairs += [pair for pair in extras if pair[1]]
    return pairs


def read_fields(fragment: str) -> dict[str, str]:
    """The keys and values of `fragment`, in lower case but for names; empty when it is no link.

    Raises ValueError past MAX_LENGTH, and for a link that was cut short.
    """
    if len(fragment) - fragment.startswith("#") > MAX_LENGTH:
        raise ValueError(_TOO_LONG)
    # A link that passed through two apps may have been encoded, or escaped, by both.
    text = _unescaped(_unescaped(fragment, "%"), "%").replace("+", " ")
    fields: dict[str, str] = {}
    is_marked = False
    for pair in text.replace("?", "&").replace("#", "&").split("&"):
        name, equals, value = pair.partition("=")
        if equals:
            # What is before a semicolon is the rest of an entity, such as &amp;
            name, value = _trimmed(_trimmed(name).rpartition(";")[2]).lower(), _trimmed(value)
            is_marked = is_marked or (not fields and name == "v" and value in ("", "2"))
            fields.setdefault(name, value if name in _NAME_KEYS else value.lower())
    if is_marked and not fields.get("end", "").startswith("1"):
        raise ValueError(say("It was cut short. Ask for it again, or copy all of it."))
    if not is_marked:  # Then the newer keys mean nothing, as they did when it was written.
        known = _KEYS + (("game",) if fields.get("opponent") == "link" else ())
        fields = {key: fields[key] for key in known if key in fields}
    return fields if any(key in fields for key in _KEYS) else {}


def is_link(fragment: str) -> bool:
    """Whether `fragment` is meant for us, be it a good link or a bad one."""
    try:
        return bool(read_fields(fragment))
    except ValueError:
        return True


def link_from(fields: dict[str, str]) -> Match:
    """The game that `fields` describe, as the receiver would have it.

    Raises ValueError, naming what is wrong.
    """
    you = fields.get("you") or X
    setup = new_record(
        fields.get("rules") or "classic",
        level_meant(fields.get("opponent") or "human"),
        {"x": X, "o": O, "0": O}.get(you, you),
    )
    game_id, moves = plain_key(fields.get("game", "")), read_moves(fields.get("moves", ""))
    may_resign = game_id and setup.second.kind != COMPUTER
    resigned = _RESIGNED.get(fields.get("resigned", ""), "") if may_resign else ""
    record = setup.blank(id=game_id, moves=write_moves(moves), shown=len(moves), resigned=resigned)
    x_tag, _, o_tag = fields.get("tags", "").partition("-")
    seats = {
        mark: named(record.seat_of(mark), _name(fields.get(mark.lower(), "")), plain_key(tag))
        for mark, tag in ((X, x_tag), (O, o_tag))
    }
    record.reseat(seats[record.you], seats[other(record.you)])
    match = Match(record)
    if is_number(fields.get("at", "")):
        match.look_at(int(fields["at"]))
    return match


def _escaped(name: str) -> str:
    """With `-` in the place of `%`, which apps and our own reader decode more than once."""
    safe = (LETTERS + LETTERS.upper() + DIGITS).encode()
    return "".join(
        [chr(byte) if bytes([byte]) in safe else f"-{byte:02x}" for byte in name.encode()]
    )


def _name(text: str) -> str:
    return plain_name(_unescaped(text, "-"))


def _trimmed(text: str) -> str:
    """`text` less the debris at its ends. MicroPython's `strip` would cut characters in half."""
    chars = list(text)
    kept = [index for index, char in enumerate(chars) if char not in _DEBRIS]
    return "".join(chars[kept[0] : kept[-1] + 1]) if kept else ""


def _unescaped(text: str, sign: str) -> str:
    """Turn each `sign` and two hex digits into a byte. Text that would not be UTF-8 stays."""
    pieces = text.split(sign)
    try:
        data = [pieces[0].encode()]
        for piece in pieces[1:]:
            if len(piece) >= 2 and not piece[:2].lower().strip(_HEX):
                data.append(bytes([int(piece[:2], 16)]) + piece[2:].encode())
            else:
                data.append((sign + piece).encode())
        return b"".join(data).decode()
    except UnicodeError:
        return text
