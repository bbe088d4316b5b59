"""Decide which browser has a seat in a live game, and move the seat to another browser.

A seat belongs to a signing key. A browser with a new key claims it, and the friend answers.
"""

from ttt.match.library import Library
from ttt.match.link import write_fragment
from ttt.match.record import Record
from ttt.match.same_game import live_id
from ttt.match.seats import LIVE, Seat, named
from ttt.remote.messages import Message, checked_key, read_own_link, write_address, write_message
from ttt.remote.receive import receive
from ttt.remote.results import add_results, write_results
from ttt.remote.session import GUEST, HOST, Session

# Relays refuse what is dated further ahead. Such a claim would outrank all that come after it.
_CLOCK_SLACK_SECONDS = 900


def set_keys(record: Record, invitation: str, role: str, keys: tuple[str, str], now: int) -> None:
    """Take the open seat of `role` at Invite or Join. `keys` are the private and the public key."""
    session = Session(record)
    session.invitation, session.role, session.name = invitation, role, record.first.name
    session.signer, session.own = keys
    session.since = now if role == GUEST else 0
    session.keep_in(record)
    record.replace_line(
        record.first_moves(record.standing_moves)
    )  # What was undone cannot be redone.


def write_private_link(library: Library, record: Record) -> str:
    """Return a link that gives the player's seat to its holder, without asking the friend."""
    results = write_results(library, record, is_for_friend=False)
    game = _game_before_request(library, record) or record
    return write_address(game, key=Session(record).signer, results=results)


def read_address(library: Library, fragment: str) -> Record:
    """Return the game in an address or a private link, with no seat yet. Raises ValueError."""
    message = read_own_link(fragment)
    record = message.record
    session = Session(record)
    session.invitation = checked_key(message.invitation)
    session.role = HOST if message.role == HOST else GUEST
    session.friend, session.seatings = message.to and checked_key(message.to), message.seatings
    session.is_unseated = True
    if "key" in message.fields:
        checked_key(message.fields["key"])
        session.private_link = fragment
    session.keep_in(record)
    record.reseat(player=library.settings.player)
    record.mark_sent(record.length)
    return record


def claim(record: Record, role: str, keys: tuple[str, str], now: int) -> None:
    """Ask the friend for the seat of `role`, because the player has pressed Continue here."""
    session = Session(record)
    if role != (session.role or GUEST):
        record.swap_seats()
        session.friend = ""
    session.role, session.since = role, max(now, session.since + 1)
    session.signer, session.own = keys
    # The host's first key needs nobody's consent, since the invitation names it.
    is_first_host = role == HOST and session.is_hosts_key(session.own) and not session.seatings
    session.is_unseated = session.is_claiming = not is_first_host
    session.private_link = ""
    if role == HOST and not session.friend:
        record.reseat(second=named(record.second, "", ""))
    session.keep_in(record)


def write_claim(session: Session) -> str:
    """Write a claim for a seat. It names no game, since the claimant may not know the latest."""
    claim = [("moves", ""), ("claim", "1"), ("seat", session.role), ("since", str(session.since))]
    return write_fragment(claim)


def note_seats(library: Library, record: Record, message: Message, author: str, now: int) -> None:
    """Apply what a message says about the seats, in a browser that has a seat."""
    session = Session(record)
    is_later = message.seatings > session.seatings
    is_host = not session.friend and session.role == GUEST and session.is_hosts_key(author)
    if author == session.own:  # The player may have answered on their other device.
        session.answered = max(session.answered, message.answered)
        if is_later:
            session.friend, session.seatings = message.to, message.seatings
    elif author == session.friend or is_host:
        is_for_another = message.to not in ("", session.own) or (
            message.record.first.tag not in ("", record.first.tag)
        )
        is_first_answer = not session.has_met and message.seatings == session.seatings
        session.is_unseated = is_for_another and (is_later or is_first_answer)
        session.seatings = max(session.seatings, message.seatings)
        if session.lacks_score and "results" in message.fields and not is_for_another:
            session.lacks_score = False
            add_results(library, record, message.fields["results"])
    elif message.is_claim and session.claimed <= message.since <= now + _CLOCK_SLACK_SECONDS:
        if message.role != session.role:
            session.claimant, session.claimed = author, message.since
        elif author == session.claimant:
            session.claimant = ""
    if session.claimed <= session.answered:
        session.claimant = ""
    session.keep_in(record)


def answer_claim(library: Library, record: Record, allows: bool) -> None:
    """Allow or refuse a claim. The reply has the game and the score, for the new browser."""
    session, earlier = Session(record), _game_before_request(library, record)
    if allows:
        session.friend, session.seatings = session.claimant, session.seatings + 1
        # The new browser does not know what the old one has asked for.
        session.friend_refused, session.friend_renames = session.friend_asked, 0
        if session.friend_rematch and not session.rematch:
            session.call_off(session.called_off + 1)
    session.answered, session.claimant = session.claimed, ""
    session.keep_in(record)
    if earlier:
        changes = {name: record.live[name] for name in ("friend", "seatings", "answered")}
        earlier.update_live(**changes)
    results = record.second.tag and write_results(library, record, is_for_friend=True)
    reply = write_message(earlier or record, results=results)
    for game in filter(None, (record, earlier)):
        game.update_live(reply=reply)
        library.save(game)


def receive_unseated(
    library: Library, record: Record, by_author: dict[str, list[Message]]
) -> Record:
    """Follow the game in a browser without a seat. Return `record`, or the newly seated game.

    `by_author` has each author's latest messages.
    """
    session = Session(record)
    signed = [
        (author, message)
        for author in _seat_holders(session, by_author)
        for message in by_author[author]
        if _is_of_a_game(message, record.rules)
    ]
    messages = [message for _, message in signed]
    grant = _find_grant(session, signed)
    _note_answers(session, messages, is_granted=grant is not None)
    session.keep_in(record)
    if session.is_claiming and grant:
        author, message = grant
        seated = move_in(library, record, message, author)
        receive(seated, message, author)
        return seated
    _watch(library, record, messages)
    if session.is_claiming and _claims_empty_seat(session, list(by_author), messages):
        cancel_claim(library, record)
        record.update_live(nobody_has_joined=True)
    return record


def move_in(library: Library, waiting: Record, message: Message, friend: str) -> Record:
    """Return the game of `message`, with the keys of the unseated `waiting`. It is not saved."""
    record, session = message.record.copy(), Session(waiting)
    session.friend, session.seatings, session.reply = friend, message.seatings, ""
    if message.role == session.role:  # With a private link, both devices say the same.
        session.since, session.answered = message.since, message.answered
    else:
        # The friend's next message about the game may come before their reply with the score.
        session.lacks_score = "results" not in message.fields and message.answered >= session.since
        session.answered = max(session.answered, message.since)
    session.pass_on(record, take_backs=message.take_backs, has_met=bool(friend))
    record.update_live(round=message.round, called_off=message.called_off)
    first, name = record.first, library.settings.people.get(waiting.player, "")
    first = named(first, first.name or name, first.tag or library.own_tag())
    record.reseat(first, Seat(LIVE, "", *record.second[2:]), waiting.player)
    record.mark_sent(record.length)
    held = earlier_copy(library, record)
    if held:
        record.take_place_of(held)
    else:
        record.refile(live_id(library, record.key))
    waiting.update_live(is_claiming=False)
    if waiting.id != record.id:
        if session.has_met:  # It stays only if it is a game that was played here.
            library.save(waiting)
        else:
            library.remove(waiting.id)
    _adopt_player(library, record)
    record.update_live(name=name or library.settings.name)
    add_results(library, record, message.fields.get("results", ""))
    return record


def cancel_claim(library: Library, record: Record) -> None:
    """Stop waiting for the seat. A player who came by the invitation is offered Join again."""
    session = Session(record)
    session.is_claiming = False
    session.keep_in(record)
    if not session.friend:
        if session.role == HOST:
            record.swap_seats()
        record.reseat(named(record.first, library.settings.name, library.own_tag()))
        record.set_live({"invitation": session.invitation})


def earlier_copy(library: Library, record: Record) -> Record | None:
    """Return this browser's copy of the live game `record`, live or by link, or None."""
    for held in library.records(key=record.key):
        is_same = held.is_live and held.live.get("invitation") == record.live["invitation"]
        if is_same or (held.is_far and not held.is_live and held.you == record.you):
            return held
    return None


def _is_of_a_game(message: Message, rules: str) -> bool:
    offered = message.record
    return bool(offered.is_far and offered.id and offered.second.tag) and offered.rules == rules


def _find_grant(session: Session, signed: list[tuple[str, Message]]) -> tuple[str, Message] | None:
    """Return the author and the message that give this browser the seat, or None.

    A grant stops counting once a player has allowed a later change of browser.
    """
    latest = max([session.seatings] + [message.seatings for _, message in signed])
    grants = [pair for pair in signed if (pair[1].to, pair[1].seatings) == (session.own, latest)]
    return max(grants, key=lambda pair: "results" in pair[1].fields) if grants else None


def _note_answers(session: Session, messages: list[Message], is_granted: bool) -> None:
    """Note the answered claims. An answer that does not give the seat is a refusal."""
    own_side = [message.answered for message in messages if message.role == session.role]
    session.answered = max([session.answered] + own_side)
    is_answered = any(
        one.role != session.role and one.answered >= session.since for one in messages
    )
    if session.is_claiming and is_answered and not is_granted:
        session.is_claiming, session.claim_was_refused = False, True


def _claims_empty_seat(session: Session, authors: list[str], messages: list[Message]) -> bool:
    """Say whether the claim is for the guest's seat in a game that nobody has joined yet."""
    has_guest = len(set(authors) - {session.own}) > 1 or any(
        one.to or one.record.first.tag for one in messages
    )
    return session.role == GUEST and bool(messages) and not has_guest


def _watch(library: Library, record: Record, messages: list[Message]) -> None:
    """Show the game as the friend has it. An ending that never reached them does not count."""
    games = [
        one for one in messages if (one.record.key, one.record.you) == (record.key, record.you)
    ]
    if not games or (record.result and record.sent == record.length):
        return
    offered = max(games, key=lambda one: (one.take_backs, one.record.length)).record
    if record.result and offered.moves != record.moves:
        library.scores.put(record.id, {})
    record.reseat(offered.first, named(record.second, *offered.second[2:]))
    record.replace_line(offered.moves)
    record.resign(offered.resigned)
    record.mark_sent(record.length, is_all=True)


def _game_before_request(library: Library, record: Record) -> Record | None:
    """Return the game before an unanswered rematch, or None.

    Such a rematch may still be called off, so the seat moves with the earlier game.
    """
    earlier = None if record.live.get("has_met") else library.get(record.follows)
    return earlier if earlier and earlier.is_joined else None


def _adopt_player(library: Library, record: Record) -> None:
    """Adopt the seat's name if this browser has none, and its tag if no friend knows ours."""
    settings = library.settings
    if not settings.name:
        library.change_settings(name=record.first.name)
    others = library.ids("", where={"first.tag": settings.tag}) if settings.tag else []
    if settings.player == settings.tag_holder and all(one == record.id for one in others):
        library.change_settings(tag=record.first.tag)


def _seat_holders(session: Session, by_author: dict[str, list[Message]]) -> list[str]:
    """Return the keys that have had a seat: those in the link, and any that they name in turn.

    Every author is trusted if the relays have lost those keys' messages, or if nobody ever joined
    the host.
    """
    keys = [key for key in by_author if key == session.friend or session.is_hosts_key(key)]
    is_open = session.role == HOST and not any(one.to for key in keys for one in by_author[key])
    for _ in by_author:  # Each pass follows a seat to one more browser.
        named_keys = {message.to for key in keys for message in by_author[key]}
        keys = [key for key in by_author if key in keys or key in named_keys]
    return keys if keys and not is_open else list(by_author)
