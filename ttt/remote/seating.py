"""Which browser has a seat in a live game, and how the seat moves to another.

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
    """Take the open seat of that `role`, with a private and a public key: Invite, or Join."""
    session = Session(record)
    session.invitation, session.role, session.name = invitation, role, record.first.name
    session.signer, session.own = keys
    session.since = now if role == GUEST else 0
    session.keep_in(record)
    record.replace_line(record.first_moves(record.standing))  # What was undone cannot be redone.


def write_private_link(library: Library, record: Record) -> str:
    """Whoever opens it has the player's seat, with no wait for the friend."""
    results = write_results(library, record, is_for_friend=False)
    game = _game_before_request(library, record) or record
    return write_address(game, key=Session(record).signer, results=results)


def read_address(library: Library, fragment: str) -> Record:
    """The game in an address or a private link, until Continue here. Raises ValueError."""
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
    """Continue here: ask the friend for the seat of that `role`."""
    session = Session(record)
    if role != (session.role or GUEST):
        record.swap_seats()
        session.friend = ""
    session.role, session.since = role, max(now, session.since + 1)
    session.signer, session.own = keys
    # The host's first key needs nobody's consent, since the invitation names it.
    is_first_host = role == HOST and session.is_hosts_key(session.own) and not session.seatings
    session.is_unseated = session.is_claiming = not is_first_host
    if is_first_host and not session.friend:
        record.reseat(second=named(record.second, "", ""))
    session.keep_in(record)


def write_claim(session: Session) -> str:
    """It has no game in it, since the claimant may not know which one the series has come to."""
    claim = [("moves", ""), ("claim", "1"), ("seat", session.role), ("since", str(session.since))]
    return write_fragment(claim)


def note_seats(library: Library, record: Record, message: Message, author: str, now: int) -> None:
    """Take up what a message says of the seats, in a browser that has one."""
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
    """The reply carries the game and the score, so the new browser needs nothing else."""
    session, earlier = Session(record), _game_before_request(library, record)
    if allows:
        session.friend, session.seatings = session.claimant, session.seatings + 1
        session.friend_refused, session.friend_renames = session.friend_asked, 0
    session.answered, session.claimant = session.claimed, ""
    session.keep_in(record)
    if earlier:
        changes = {name: record.live[name] for name in ("friend", "seatings", "answered")}
        earlier.set_live(dict(earlier.live, **changes))
    has_score = allows and record.second.tag
    results = has_score and write_results(library, record, is_for_friend=True)
    reply = write_message(earlier or record, results=results)
    for game in filter(None, (record, earlier)):
        game.set_live(dict(game.live, reply=reply))
        library.save(game)


def hear_answer(library: Library, record: Record, heard: dict[str, list[Message]]) -> Record:
    """Follow the game in a browser that has no seat. Returns the new game once it has one.

    `heard` has each author's latest messages.
    """
    session = Session(record)
    trusted = [(author, one) for author in _seat_holders(session, heard) for one in heard[author]]
    trusted = [pair for pair in trusted if not pair[1].is_claim]
    latest = max([session.seatings] + [message.seatings for _, message in trusted])
    grants = [pair for pair in trusted if (pair[1].to, pair[1].seatings) == (session.own, latest)]
    if grants and session.is_claiming:
        author, message = max(grants, key=lambda pair: "results" in pair[1].fields)
        seated = move_in(library, record, message, author)
        receive(seated, message, author)
        return seated
    for _, message in sorted(trusted, key=lambda pair: pair[1].seatings):
        offered = message.record
        is_answer = message.role not in ("", session.role) and message.answered >= session.since
        if is_answer and session.is_claiming:
            session.is_claiming, session.is_refused = False, True
        if (offered.key, offered.you) == (record.key, record.you) and not record.result:
            record.reseat(offered.first, named(record.second, *offered.second[2:]))
            record.replace_line(offered.moves)
            record.resign(offered.resigned)
            record.mark_sent(record.length, is_all=True)
    session.keep_in(record)
    return record


def move_in(library: Library, waiting: Record, message: Message, friend: str) -> Record:
    """The game of `message`, with the keys of the unseated record `waiting`. It is not saved."""
    record, session, before = message.record.copy(), Session(waiting), Session(waiting)
    session.friend, session.seatings = friend, message.seatings
    session.answered = message.since if message.role != session.role else message.answered
    # The friend's next message about the game may come before their reply.
    session.lacks_score = "results" not in message.fields and message.answered >= session.since
    session.reply = ""
    session.pass_on(record, take_backs=message.take_backs, has_met=bool(friend))
    first, name = record.first, library.settings.people.get(waiting.player, "")
    first = named(first, first.name or name, first.tag or library.own_tag())
    record.reseat(first, Seat(LIVE, "", *record.second[2:]), waiting.player)
    record.mark_sent(record.length)
    same = [one for one in library.records(key=record.key) if is_of_series(one, before.invitation)]
    record.refile(same[0].id if same else live_id(library, record.key))
    for held in same:
        record.take_place_of(held)
    if waiting.id != record.id and not before.has_met:
        library.remove(waiting.id)
    _adopt_player(library, record)
    record.set_live(dict(record.live, name=name or library.settings.name))
    add_results(library, record, message.fields.get("results", ""))
    return record


def is_of_series(record: Record, invitation: str) -> bool:
    return record.is_live and record.live.get("invitation") == invitation


def _game_before_request(library: Library, record: Record) -> Record | None:
    """A rematch that has no answer yet may be called off, so a seat moves with the game before."""
    earlier = None if record.live.get("has_met") else library.get(record.follows)
    return earlier if earlier and earlier.is_joined else None


def _adopt_player(library: Library, record: Record) -> None:
    """A browser that has no name, or that no friend knows yet, takes those of the seat."""
    settings = library.settings
    if not settings.name:
        library.change_settings(name=record.first.name)
    others = library.ids("", where={"first.tag": settings.tag}) if settings.tag else []
    if settings.player == settings.tag_holder and all(one == record.id for one in others):
        library.change_settings(tag=record.first.tag)


def _seat_holders(session: Session, heard: dict[str, list[Message]]) -> list[str]:
    """The keys that have had a seat: those that the link names, and any that one of them names.

    Anybody is believed if the relays have lost those, or if the host was never joined.
    """
    keys = [key for key in heard if key == session.friend or session.is_hosts_key(key)]
    is_open = session.role == HOST and not any(one.to for key in keys for one in heard[key])
    for key in keys:
        named_keys = {message.to for message in heard[key]}
        keys += [one for one in named_keys if one in heard and one not in keys]
    return keys if keys and not is_open else list(heard)
