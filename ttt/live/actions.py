"""What the player can do in a live game, besides moving. Each changes a record; none saves it."""

from ttt.live.session import Session
from ttt.match.fields import derived_key
from ttt.match.library import Library
from ttt.match.record import Record
from ttt.rules.marks import other, player_of


def take_seat(record: Record, invitation: str, signer: str, own: str, now: int) -> None:
    """Invite, or Join."""
    session = Session(record)
    session.invitation, session.signer, session.own = invitation, signer, own
    session.since, session.name = 0 if session.is_host else now, record.first.name
    session.keep_in(record)
    record.replace_line(record.first_moves(record.standing))  # What was undone cannot be redone.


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
        session.keep_in(record, is_news=True)


def answer(record: Record, allows: bool) -> None:
    if not is_asked(record):
        return
    session = Session(record)
    if allows:
        take_back(record, session, before_last_move(other(record.you), record.length))
    else:
        session.friend_refused = record.length
    session.keep_in(record, is_news=True)


def take_back(record: Record, session: Session, count: int) -> None:
    """Leave `count` moves."""
    session.take_backs, session.received = session.take_backs + 1, min(session.received, count)
    session.forget_requests()
    record.replace_line(record.first_moves(count))


def resign(record: Record) -> None:
    if can_resign(record):
        record.resign(record.you)
        Session(record).keep_in(record, is_news=True)


def rematch_key(earlier: Record) -> str:
    """Not from the moves, on which the two ends may differ while messages cross."""
    return derived_key(earlier.key, "live")


def rematch(library: Library, earlier: Record) -> Record:
    """The game after `earlier`, with the marks swapped. Both ends make the same one."""
    before = Session(earlier)
    if not before.rematch:
        before.rematch = True
        before.keep_in(earlier, is_news=True)
    held = library.get(rematch_key(earlier))
    if held and held.is_joined:
        return held
    record = earlier.blank(id=rematch_key(earlier), you=other(earlier.you), follows=earlier.id)
    record.rename_player(library.settings.people.get(record.player, record.first.name))
    session = Session(record)
    session.invitation, session.signer, session.own = before.invitation, before.signer, before.own
    session.friend, session.is_linked = before.friend, before.is_linked
    session.has_met = before.friend_rematch
    session.keep_in(record)
    note_name(record)
    return record
