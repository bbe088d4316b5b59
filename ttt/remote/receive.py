"""Apply a message to a game, after checking what its sender may change.

Each part of a game only moves forward: the count of take-backs, and within that the moves and the
requests. Messages may therefore be lost, repeated or reordered, and the two ends still converge.
"""

from ttt.match.record import Record, begins_with
from ttt.match.seats import named
from ttt.remote.actions import before_last_move
from ttt.remote.messages import Message
from ttt.remote.session import GUEST, Session
from ttt.rules.marks import other, player_of
from ttt.sentences import say

UNSIGNED = ""  # A message that came by link has this author.


class RefusedError(ValueError):
    """A message was refused and changed nothing. If a link brought it, the player sees why."""


class ForkError(RefusedError):
    """The friend has a legal game that does not follow from this one.

    Either a seat was played from two browsers, or the friend is cheating. Only the player can
    decide which.
    """


def receive(record: Record, message: Message, author: str, settles_fork: bool = False) -> None:
    """Apply a message from the public key `author`, or raise RefusedError and change nothing.

    A game by link trusts its links. A live game trusts the player's own key, and checks everybody
    else. With `settles_fork`, the player has chosen the message's moves over their own.
    """
    session, offered = Session(record), message.record
    # Only a message from one live end to the other can count take-backs.
    take_backs = message.take_backs if message.is_live and record.is_joined else session.take_backs
    is_own = record.is_joined and author == session.own
    if record.is_joined:
        _check_sender(record, session, message, author)
    if not is_own and is_outdated(record, message):
        return
    session.round = max(session.round, message.round)
    has_moves = _is_further(record, offered, take_backs - session.take_backs, is_own)
    if has_moves and record.is_joined and not (is_own or settles_fork):
        _check_moves(record, session, offered, take_backs)

    if has_moves and (take_backs != session.take_backs or settles_fork):
        session.take_backs = take_backs = max(take_backs, session.take_backs)
        session.received = 0
        session.forget_requests()
    if has_moves:
        record.replace_line(offered.moves)
    if message.called_off > session.called_off:
        session.call_off(message.called_off)
    if is_own:
        _take_own_part(record, session, message)
    else:
        is_latest = take_backs == session.take_backs and offered.length >= session.received
        _take_name(record, session, message, has_moves)
        _take_friends_part(record, session, message, is_latest)
        _note_carrier(record, session, message, author, has_moves, is_latest)
    if record.is_joined:
        session.keep_in(record)


def is_outdated(record: Record, message: Message) -> bool:
    """Say whether `message` belongs to an earlier, called-off request for this rematch.

    A message with no `seat` is a link, or comes from a page that cannot call anything off.
    """
    return bool(message.role) and message.round < Session(record).round


def _is_further(record: Record, offered: Record, more_take_backs: int, is_own: bool) -> bool:
    """Say whether `offered` has moves to adopt. The player's own messages may only add moves.

    The exception is a message with more take-backs, whose moves are always adopted.
    """
    if more_take_backs:
        return more_take_backs > 0
    if is_own:
        return offered.length > record.length and begins_with(offered.moves, record.moves)
    return not begins_with(record.moves, offered.moves)


def _check_sender(record: Record, session: Session, message: Message, author: str) -> None:
    offered, is_own = message.record, author == session.own
    is_same = (offered.key, offered.rules) == (record.key, record.rules) and offered.is_far
    if not is_same or (offered.you == record.you) == is_own:
        raise RefusedError(say("It belongs to another game."))
    if is_own:
        return
    if session.friend:
        is_friend = author == session.friend
    else:  # The invitation names the host's key, and any other may ask for the open seat.
        is_friend = session.is_hosts_key(author) == (session.role == GUEST)
    tag = offered.second.tag
    if not ((is_friend or author == UNSIGNED) and tag and record.second.tag in ("", tag)):
        raise RefusedError(say("It comes from somebody who has no seat in this game."))
    if not session.has_met and offered.first.tag not in ("", record.first.tag):
        raise RefusedError(say("It belongs to another game."))
    if record.you in offered.resigned and record.you not in record.resigned:
        raise RefusedError(say("It says that you have resigned."))


def _check_moves(record: Record, session: Session, offered: Record, take_backs: int) -> None:
    """Raise RefusedError unless the friend made their one move or allowed a requested take-back."""
    if other(record.you) in record.resigned:
        raise RefusedError(say("It has a move by a player who has resigned."))
    if take_backs == session.take_backs:
        is_one_more = offered.first_moves(offered.length - 1) == record.moves
        is_allowed = is_one_more and player_of(record.length) != record.you
    else:
        # The friend may allow a request before hearing of the player's next move.
        latest = (record.length, record.length - int(player_of(record.length) != record.you))
        asked = [one for one in session.asked if one in latest and one > session.refused]
        lines = [record.first_moves(before_last_move(record.you, one)) for one in asked]
        is_allowed = take_backs == session.take_backs + 1 and offered.moves in lines
    if not is_allowed:
        raise ForkError(say("Its moves do not follow from this game’s."))


def _take_friends_part(record: Record, session: Session, message: Message, is_latest: bool) -> None:
    offered, friend = message.record, other(record.you)
    if is_latest:
        record.mark_sent(offered.length)
        session.received = offered.length
        session.friend_asked = max(session.friend_asked, min(message.asked, offered.length))
        session.refused = max(session.refused, min(message.refused, offered.length))
    if friend in offered.resigned:
        record.resign(friend)
    session.has_met = session.has_met or offered.first.tag == record.first.tag
    if message.rematch and offered.result and message.called_off == session.called_off:
        session.friend_rematch = True


def _take_name(record: Record, session: Session, message: Message, has_moves: bool) -> None:
    """Update the friend's name and tag. Only a live message can show that a name is the newest."""
    friend, sender = record.second, message.record.second
    name, tag = friend.name, friend.tag
    is_other = record.first.tag and sender.tag not in ("", tag, record.first.tag)
    if (record.is_joined and not tag) or (is_other and has_moves):
        name, tag = sender.name or ("" if tag else name), sender.tag
    elif not (message.is_live and record.is_joined) and message.record.length >= record.sent:
        name = sender.name or name
    if record.is_joined and message.renames > session.friend_renames:
        session.friend_renames, name = message.renames, sender.name
    record.reseat(second=named(friend, name, tag))


def _note_carrier(
    record: Record,
    session: Session,
    message: Message,
    author: str,
    has_moves: bool,
    is_latest: bool,
) -> None:
    """Remember how the friend's news comes, so that the player can answer in the same way."""
    if author != UNSIGNED:
        is_news = has_moves or session.__dict__ != Session(record).__dict__ or not session.friend
        session.friend, session.plays_by_link = author, False
        session.is_linked = session.is_linked and not is_news
        if not session.claimed:  # The friend has come to a later game, so they have the reply.
            session.reply = ""
    elif is_latest and not message.invitation:  # An invitation comes by link even if relays work.
        session.is_linked = True
        session.plays_by_link = not (message.is_live or session.friend)


def _take_own_part(record: Record, session: Session, message: Message) -> None:
    """Apply a message from the player's other device, which may be further on than this one."""
    offered = message.record
    if message.take_backs == session.take_backs and begins_with(record.moves, offered.moves):
        session.friend_refused = max(session.friend_refused, message.refused)
        if message.asked > max(session.asked + [0]):
            session.asked = session.asked[-1:] + [message.asked]
    if message.renames > session.renames:
        session.renames = message.renames
        record.rename_player(offered.second.name)
    if not record.second.tag:
        record.reseat(second=named(record.second, offered.first.name, offered.first.tag))
    session.friend = session.friend or message.to
    if message.rematch and message.called_off == session.called_off:
        session.rematch = True
    record.resign(offered.resigned)
