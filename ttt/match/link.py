"""Turn a game into the fields of a link, and back. ttt/rules/fragment.py parses the fields."""

from ttt.levels import level_meant
from ttt.match.fields import plain_key
from ttt.match.match import Match
from ttt.match.record import Record, new_record
from ttt.match.seats import COMPUTER, named, plain_name
from ttt.rules.fragment import unescaped
from ttt.rules.marks import O, X, other
from ttt.rules.notation import DIGITS, LETTERS, is_number, read_moves, write_moves

_RESIGNED = {"x": X, "o": O, "xo": X + O}


def write_fragment(pairs: list[tuple[str, str]]) -> str:
    """Return a URL fragment with its `#`. It ends with `end=1`, so that truncation shows."""
    return "#v=2&" + "".join([f"{key}={value}&" for key, value in pairs]) + "end=1"


def write_link(record: Record) -> str:
    """Return the fragment that shows `record` to anybody. It gives nobody a seat."""
    return write_fragment(link_pairs(record, for_friend=False))


def link_pairs(record: Record, for_friend: bool) -> list[tuple[str, str]]:
    """Return a link's keys and values. With `for_friend`, they give the friend's side."""
    rules, opponent, you = record.setup
    count, opponent = record.standing_moves, "human" if record.is_far else opponent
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


def link_from(fields: dict[str, str]) -> Match:
    """Return the game that `fields` describe, from the receiver's side.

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
    """Percent-encode `name`, but with `-` for `%`, since a `%` may be decoded more than once."""
    safe = (LETTERS + LETTERS.upper() + DIGITS).encode()
    return "".join(
        [chr(byte) if bytes([byte]) in safe else f"-{byte:02x}" for byte in name.encode()]
    )


def _name(text: str) -> str:
    return plain_name(unescaped(text, "-"))
