"""What a message changes in a live game: all that it may, or nothing.

Each part of a game only moves on: the count of take-backs, and within that the moves and the
requests. So messages may be lost, repeated or out of order, and the two ends still come to agree.
"""

from ttt.live.actions import before_last_move, take_back
from ttt.live.messages import Message
from ttt.live.session import Session
from ttt.match.record import VIEWED, Record, begins_with
from ttt.match.seats import PERSON, named
from ttt.rules.marks import other, player_of
from ttt.sentences import say

UNSIGNED = ""  # The author of a message that nobody has signed.


class RefusedError(ValueError):
    """The message has changed nothing. The reason is for the player, if a link brought it."""


class ForkError(RefusedError):
    """The friend has a legal game that this one does not lead to. A seat played from two
    browsers comes to that, and so does a cheat: only the player can say which it is."""


def apply_message(record: Record, message: Message, author: str) -> None:
    """Take up what the public key `author` has said. Raises RefusedError."""
    session, offered = Session(record), message.record
    if (offered.key, offered.rules) != (record.key, record.rules) or not offered.is_far:
        raise RefusedError(say("It belongs to another game."))
    if author == session.own and offered.you != record.you:
        _recall(record, session, message)
    else:
        _check_author(record, session, message, author)
        if _has_other_guest(record, session, message):
            _give_way(record, offered)
            return
        _take_up(record, session, message, author)
    session.keep_in(record)


def adopt(record: Record, message: Message, author: str) -> None:
    """Give up this copy's moves for those of a message that raised ForkError."""
    session = Session(record)
    session.take_backs, session.received = max(session.take_backs, message.take_backs or 0), 0
    session.forget_requests()
    session.keep_in(record)
    record.replace_line(message.record.moves)
    apply_message(record, message, author)


def _check_author(record: Record, session: Session, message: Message, author: str) -> None:
    seated, tag = record.second.tag, message.record.second.tag
    is_possible = author == UNSIGNED or session.is_host != session.is_hosts_key(author)
    is_friend = author in (UNSIGNED, session.friend) or not session.friend
    if not (is_possible and is_friend and tag and seated in ("", tag)):
        raise RefusedError(say("It comes from somebody who has no seat in this game."))
    if message.record.you != record.you:
        raise RefusedError(say("It belongs to another game."))


def _has_other_guest(record: Record, session: Session, message: Message) -> bool:
    is_own = message.record.first.tag in ("", record.first.tag) and message.to in ("", session.own)
    return not (is_own or session.is_host or session.has_met)


def _give_way(record: Record, offered: Record) -> None:
    """The seat is taken, so this is somebody else's game, and no relay is asked about it again."""
    record.reseat(named(PERSON, offered.first.name, ""), named(PERSON, offered.second.name, ""))
    record.refile(record.id, VIEWED)
    record.set_live({"taken": True})
    record.mark_sent(0, is_all=True)
    record.replace_line(offered.moves)
    record.resign(offered.resigned)


def _take_up(record: Record, session: Session, message: Message, author: str) -> None:
    offered, friend = message.record, other(record.you)
    take_backs = session.take_backs if message.take_backs is None else message.take_backs
    if record.you in offered.resigned and record.you not in record.resigned:
        raise RefusedError(say("It says that you have resigned."))
    is_ahead = _check_moves(record, session, offered, take_backs)
    # From here on, all of it is taken.
    before = dict(session.__dict__), record.resigned
    if take_backs > session.take_backs:
        take_back(record, session, offered.length)
    elif is_ahead:
        record.replace_line(offered.moves)
    if take_backs == session.take_backs:
        record.mark_sent(offered.length)
        session.friend_asked = max(session.friend_asked, min(message.asked, offered.length))
        session.refused = max(session.refused, min(message.refused, offered.length))
    if friend in offered.resigned:
        record.resign(friend)
    session.has_met = session.has_met or offered.first.tag == record.first.tag
    session.friend_rematch = session.friend_rematch or (message.rematch and bool(offered.result))
    _take_name(record, session, message)
    is_latest = take_backs == session.take_backs and offered.length >= session.received
    session.received = offered.length if is_latest else session.received
    if author != UNSIGNED:
        session.friend = author
        session.is_linked = session.is_linked and before == (session.__dict__, record.resigned)
    elif is_latest and not offered.live:  # An invitation is a link however well relays work.
        session.is_linked = True


def _check_moves(record: Record, session: Session, offered: Record, take_backs: int) -> bool:
    """Whether the friend has moved, or has allowed a take-back. Raises RefusedError."""
    if take_backs < session.take_backs:
        return False
    if take_backs == session.take_backs:
        if begins_with(record.moves, offered.moves):
            return False
        is_one_more = offered.first_moves(offered.length - 1) == record.moves
        is_allowed = is_one_more and player_of(record.length) != record.you
    else:
        is_next = take_backs == session.take_backs + 1
        is_allowed = is_next and offered.moves in _asked_for(record, session)
    if other(record.you) in record.resigned:
        raise RefusedError(say("It has a move by a player who has resigned."))
    if not is_allowed:
        raise ForkError(say("Its moves do not follow from this game’s."))
    return True


def _asked_for(record: Record, session: Session) -> list[str]:
    """Where the player's requests lead. The friend may allow one before hearing of a later move."""
    latest = [record.length] + [record.length - 1] * (player_of(record.length - 1) == record.you)
    positions = [one for one in session.asked if one in latest and one > session.refused]
    return [record.first_moves(before_last_move(record.you, one)) for one in positions]


def _take_name(record: Record, session: Session, message: Message) -> None:
    sender, name = message.record.second, record.second.name
    if message.renames > session.friend_renames:
        session.friend_renames, name = message.renames, sender.name
    elif not record.second.tag:
        name = sender.name or name
    record.reseat(second=named(record.second, name, sender.tag))


def _recall(record: Record, session: Session, message: Message) -> None:
    """The player's own message may be further on than this save, if that came from a file."""
    offered, take_backs = message.record, message.take_backs or 0
    if take_backs > session.take_backs:
        session.take_backs, session.received = take_backs, 0
        record.replace_line(offered.moves)
        session.forget_requests()
    if take_backs == session.take_backs and begins_with(offered.moves, record.moves):
        if offered.moves != record.moves:
            record.replace_line(offered.moves)
        session.friend_refused = max(session.friend_refused, message.refused)
        if message.asked > max(session.asked + [0]):
            session.asked = session.asked[-1:] + [message.asked]
    if message.renames > session.renames:
        session.renames, session.name = message.renames, offered.second.name
        record.rename_player(session.name)
    if not record.second.tag:
        record.reseat(second=named(record.second, offered.first.name, offered.first.tag))
    session.friend, session.rematch = (
        session.friend or message.to,
        session.rematch or message.rematch,
    )
    record.resign(offered.resigned)
