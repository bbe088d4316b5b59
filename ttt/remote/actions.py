"""Carry out what the player can do in a remote game besides moving. The caller saves the record."""

from ttt.match.fields import derived_key
from ttt.match.library import Library
from ttt.match.record import TAKE_BACK, Record
from ttt.match.same_game import free_id, live_id, same_game
from ttt.match.seats import by_link
from ttt.remote.session import Session
from ttt.rules.marks import other, player_of

# This many moves can be made in a rematch while a withdrawal and an acceptance cross in transit.
_CROSSING_MOVES = 3


def note_name(record: Record, name: str) -> None:
    """Count a change of the player's name, so that an older message cannot restore the old one."""
    session = Session(record)
    if record.first.name == name != session.name:
        session.name, session.renames = name, session.renames + 1
        session.keep_in(record)


def before_last_move(mark: str, position: int) -> int:
    """Return how many of `position` moves remain once `mark` takes back its last move.

    The result is negative if `mark` has not moved.
    """
    return position - 1 if player_of(position - 1) == mark else position - 2


def can_ask(record: Record, session: Session) -> bool:
    """Say whether the player may ask for a take-back. Each position allows only one request."""
    return record.can_resign and record.has_moved(record.you) and record.length not in session.asked


def is_asking(record: Record, session: Session) -> bool:
    return not record.result and record.length in session.asked and session.refused < record.length


def ask_to_take_back(record: Record) -> None:
    session = Session(record)
    if can_ask(record, session):
        session.asked = session.asked[-1:] + [record.length]  # Older requests have lapsed.
        session.keep_in(record, is_news=True)


def answer_take_back(record: Record, allows: bool) -> None:
    if record.request != TAKE_BACK:
        return
    session = Session(record)
    if allows:
        count = before_last_move(other(record.you), record.length)
        session.take_backs, session.received = session.take_backs + 1, count
        session.forget_requests()
        record.replace_line(record.first_moves(count))
    else:
        session.friend_refused = record.length
    session.keep_in(record, is_news=True)


def resign(record: Record) -> None:
    if record.can_resign:
        record.resign(record.you)
        Session(record).keep_in(record, is_news=True)


def rematch_key(earlier: Record) -> str:
    """Return the key of the game after `earlier`, which both players work out alike.

    A live game's moves are left out, because the two ends may differ while messages cross.
    """
    is_live = earlier.is_joined and not Session(earlier).plays_by_link
    return derived_key(earlier.key, "live" if is_live else earlier.moves)


def held_rematch(library: Library, earlier: Record) -> Record | None:
    """Return the stored rematch of `earlier`, or None."""
    wanted = earlier.blank(id=rematch_key(earlier), you=other(earlier.you))
    for held in library.records(key=wanted.id):
        if held.follows == earlier.id or (not held.follows and same_game(wanted, [held])):
            return held
    return None


def rematch(library: Library, earlier: Record) -> Record:
    """Ask for a rematch of `earlier`, with the marks swapped. Both ends build the same record."""
    before = Session(earlier)
    if earlier.is_joined:
        before.rematch = True
        before.keep_in(earlier)
    record = held_rematch(library, earlier)
    if record and not record.is_called_off:
        return record
    if not record:
        key, second = rematch_key(earlier), earlier.second
        record = earlier.blank(id=key, you=other(earlier.you), follows=earlier.id)
        record.reseat(second=second if earlier.is_joined else by_link(second))
        game_id = live_id(library, key) if earlier.is_joined else free_id(library, record)
        record.refile(game_id or library.new_id())
    if earlier.is_joined:
        before.pass_on(record, has_met=before.friend_rematch, is_called_off=False)
        record.update_live(round=before.called_off)
    library.update_names(record)
    return record


def call_off_rematch(earlier: Record) -> None:
    """Decline the friend's request for a rematch, or withdraw the player's own."""
    session = Session(earlier)
    if session.rematch != session.friend_rematch:
        session.call_off(session.called_off + 1)
        session.keep_in(earlier, is_news=True)


def put_rematch_aside(library: Library, earlier: Record, held: Record, is_wanted: bool) -> None:
    """Hide the rematch `held`, which was called off, unless it is wanted or well under way.

    It is not removed, because its moves may have reached the friend, and it can be asked for again.
    """
    if is_wanted or held.result or held.length > _CROSSING_MOVES:
        rematch(library, earlier)
    else:
        held.update_live(is_called_off=True)
