"""What the player can do in a live game, besides moving. Each changes a record; none saves it."""

from ttt.live.session import Session
from ttt.match.fields import derived_key
from ttt.match.library import Library
from ttt.match.match import Match
from ttt.match.record import Record
from ttt.match.seats import named
from ttt.rules.marks import O, X, other, player_of


def take_seat(record: Record, invitation: str, signer: str, own: str, now: int) -> None:
    """Invite, or Join."""
    session = Session(record)
    session.invitation, session.signer, session.own = invitation, signer, own
    session.since, session.name = 0 if session.is_host else now, record.first.name
    session.keep_in(record)
    record.moves = record.first_moves(record.standing)  # What was undone cannot be redone now.
    settle(record)


def note_name(record: Record) -> None:
    """Count a change of the player's name, so that an older message cannot bring the old back."""
    session = Session(record)
    if session.name != record.first.name:
        session.name, session.renames = record.first.name, session.renames + 1
        session.keep_in(record)


def before_last_move(mark: str, position: int) -> int:
    """How many moves are left when `mark` takes its last one back. Below 0 if it has made none."""
    return position - 1 if player_of(position - 1) == mark else position - 2


def can_resign(record: Record) -> bool:
    return Session(record).has_met and not record.result


def can_ask(record: Record) -> bool:
    """Once in each position, so that nobody is pestered."""
    is_new = record.length not in Session(record).asked
    return can_resign(record) and record.has_moved(record.you) and is_new


def is_asking(record: Record) -> bool:
    session = Session(record)
    return not record.result and record.length in session.asked and session.refused < record.length


def is_asked(record: Record) -> bool:
    session = Session(record)
    is_open = session.friend_refused < session.friend_asked == record.length
    return is_open and not record.result and record.has_moved(other(record.you))


def ask_to_take_back(record: Record) -> None:
    if can_ask(record):
        session = Session(record)
        session.asked = session.asked[-1:] + [record.length]  # Any before that have lapsed.
        _tell(session, record)


def answer(record: Record, allows: bool) -> None:
    if not is_asked(record):
        return
    session = Session(record)
    if allows:
        take_back(record, session, before_last_move(other(record.you), record.length))
    else:
        session.friend_refused = record.length
    _tell(session, record)


def take_back(record: Record, session: Session, count: int) -> None:
    """Leave `count` moves."""
    session.take_backs, session.received = session.take_backs + 1, min(session.received, count)
    session.forget_requests()
    record.moves = record.first_moves(count)
    settle(record)


def resign(record: Record) -> None:
    if can_resign(record):
        add_resignation(record, record.you)
        record.has_news = True
        settle(record)


def add_resignation(record: Record, mark: str) -> None:
    record.resigned = "".join([one for one in (X, O) if one in record.resigned + mark])


def rematch_key(earlier: Record) -> str:
    """Not from the moves, on which the two ends may differ while messages cross."""
    return derived_key(earlier.key, "live")


def rematch(library: Library, earlier: Record) -> Record:
    """The game after `earlier`, with the marks swapped. Both ends make the same one."""
    before = Session(earlier)
    if not before.rematch:
        before.rematch = True
        _tell(before, earlier)
    held = library.get(rematch_key(earlier))
    if held and held.is_joined:
        return held
    record = earlier.blank()
    record.id, record.you, record.follows = rematch_key(earlier), other(earlier.you), earlier.id
    record.first = named(record.first, library.settings.name, record.first.tag)
    session = Session(record)
    session.invitation, session.signer, session.own = before.invitation, before.signer, before.own
    session.friend, session.is_linked = before.friend, before.is_linked
    session.has_met = before.friend_rematch
    session.keep_in(record)
    note_name(record)
    return record


def settle(record: Record) -> None:
    """Show the latest move, and work out the result again."""
    record.sent = min(record.sent, record.length)
    record.shown, record.undone, record.result = record.length, False, ""
    Match(record)


def _tell(session: Session, record: Record) -> None:
    session.keep_in(record)
    record.has_news = True
