"""Find the remote game that a link belongs to, even if the link is late, repeated or forwarded."""

from ttt.match.library import Library
from ttt.match.match import Match
from ttt.match.record import PRACTICE, VIEWED, Record, begins_with
from ttt.match.same_game import candidate_games, free_id, is_seat_taken, live_id, same_game
from ttt.match.seats import named
from ttt.match.shared import to_look_at
from ttt.remote.actions import rematch, rematch_key
from ttt.remote.messages import Message, from_other_side
from ttt.remote.receive import UNSIGNED, ForkError, receive
from ttt.remote.seating import earlier_copy, read_address
from ttt.remote.session import Session
from ttt.rules.fragment import read_fields

# These remarks tell the player something about a link.
OWN, OLD, BRINGS_ENDING = "own", "old", "brings ending"
# These remarks ask for the player's consent before a link may change a live game.
NEWS, FORK = "news", "fork"


def summary(record: Record) -> tuple[object, ...]:
    """Return the parts of a game whose change by the friend is news. A receipt is not news."""
    live = record.live
    answers = [live.get(name) or 0 for name in ("take_backs", "refused", "called_off", "has_met")]
    return record.moves, record.resigned, record.request, record.is_unseated, answers


def open_link(library: Library, fragment: str, agreed: str = "") -> tuple[Match, str]:
    """Return the game to show for a link, and a remark such as OLD or "". Raises ValueError.

    After NEWS or FORK nothing has changed. Call again with that as `agreed` to take the link.
    """
    fields = read_fields(fragment)
    if "seat" in fields:
        return Match(_open_address(library, fragment)), ""
    message = Message(fields)
    offered, ending = message.record, message.ending()
    running = offered.live and latest_game(library, message.invitation)
    if running and running.key != offered.key:
        return _at_end(running), OLD
    candidates, earlier = candidate_games(library, offered), _earlier_game(library, ending)
    changed = []  # This pairs each game that the link reaches with whether it had news for it.
    held = None
    try:
        if ending and earlier:
            changed.append((earlier, _take(earlier, ending, agreed)))
        if earlier and rematch_key(earlier) == offered.key:
            earlier.mark_sent(earlier.length, is_all=True)  # The friend has its ending.
            candidates.insert(0, rematch(library, earlier))
        held = _find(offered, candidates)
        if held and held.you == offered.you and not held.is_unseated:
            changed.append((held, _take(held, message, agreed)))
    except ForkError:
        return _as_stored(library, held, earlier), FORK
    if not agreed and any(record.is_joined and has_news for record, has_news in changed):
        return _as_stored(library, held, earlier), NEWS
    remark = BRINGS_ENDING if earlier and not earlier.stored.get("result") else ""
    for record, _ in changed:
        library.save(_at_end(record).record)
    if held and held.you == offered.you:
        return _at_end(held), remark or (OLD if held.length > offered.length else "")
    return _open_own_or_new(library, message, candidates)


def latest_game(library: Library, invitation: str) -> Record | None:
    """Return the latest joined game of the series that began with `invitation`, or None."""
    games = library.records(where={"live.invitation": invitation})
    games = [one for one in games if one.is_known and (one.is_joined or one.is_unseated)]
    games = [one for one in games if not one.is_called_off]
    followed = [one.follows for one in games]
    last = [one for one in games if one.id not in followed] or games
    return max(last, key=lambda one: (one.is_joined, one.changed)) if last else None


def _find(offered: Record, candidates: list[Record]) -> Record | None:
    """Find the stored copy of `offered`. A live game matches by key, whatever its moves are."""
    live = [one for one in candidates if offered.id and (one.is_joined or one.is_unseated)]
    return live[0] if live else same_game(offered, candidates)


def _earlier_game(library: Library, ending: Message | None) -> Record | None:
    """Return the stored game that the `ending` in a rematch's link belongs to, or None."""
    earlier = _find(ending.record, candidate_games(library, ending.record)) if ending else None
    is_open = ending and earlier and earlier.you == ending.record.you and not earlier.is_unseated
    return earlier if is_open else None


def _take(held: Record, message: Message, agreed: str) -> bool:
    """Apply a link's message to `held`, and say whether it had news."""
    before = held.copy()
    receive(held, message, UNSIGNED, agreed == FORK)
    # A player who declined the invitation is not asked again at each move, but may reopen it.
    has_declined = held.live and held.length > before.length
    if message.record.live and not (held.is_joined or held.result or has_declined):
        held.reseat(second=named(message.record.second, *held.second[2:]))
        held.set_live(message.record.live)
    states = [(summary(one), one.second, Session(one).friend_rematch) for one in (before, held)]
    return states[0] != states[1]


def _as_stored(library: Library, *records: Record | None) -> Match:
    """Return the stored version of the first of `records` that the library has."""
    found = [library.get(record.id) for record in records if record]
    return _at_end(next(filter(None, found)))


def _open_address(library: Library, fragment: str) -> Record:
    """Return the game for an address: this browser's own, or a record that waits for the seat.

    Anybody who has the invitation can write an address, so it changes no game that was played here.
    """
    record = read_address(library, fragment)
    wanted, running = Session(record), latest_game(library, record.live["invitation"])
    if running and (running.is_joined or running.live.get("has_met")):
        own = Session(running)
        if own.role == wanted.role and (own.is_unseated or own.seatings < wanted.seatings):
            running.update_live(private_link=wanted.private_link)
            library.save(running)
        return _at_end(running).record
    held = earlier_copy(library, record)
    is_claimed = held and held.live.get("is_claiming") and held.you == record.you
    is_further = held and not held.is_live and not begins_with(record.moves, held.moves)
    if held and (is_further or (is_claimed and not wanted.private_link)):
        return held
    if held:
        record.take_place_of(held)
    else:
        record.refile(live_id(library, record.key))
    library.put(record, record.changed or library.now())
    return record


def _open_own_or_new(
    library: Library, message: Message, candidates: list[Record]
) -> tuple[Match, str]:
    offered, sent = message.record, from_other_side(message.record)
    held = _find(sent, candidates) if offered.id else None
    if held and not held.is_live:
        receive(held, Message({}, sent), UNSIGNED)
    if held:
        return _at_end(held), OWN
    match, settings = Match(offered), library.settings
    is_taken = offered.id and any(is_seat_taken(one.first.tag, offered) for one in candidates)
    is_watching = "watch" in message.fields and not library.is_own_tag(offered.first.tag)
    if offered.result or is_taken or is_watching:
        return to_look_at(library, match, VIEWED), ""
    # A game that began without tags stays so, and with it stays its score.
    tag = offered.first.tag if offered.has_moved(offered.you) else ""
    if not tag and offered.second.tag:
        tag = library.own_tag()
    is_challenge = bool(offered.id)
    has_counted = library.is_own_tag(offered.second.tag) and library.scores.point(offered.id)
    offered.reseat(named(offered.first, settings.name, tag), player=settings.player)
    game_id = free_id(library, offered) if is_challenge else library.new_id()
    if (has_counted or not game_id) and not offered.live:
        return to_look_at(library, match, PRACTICE), ""
    offered.refile(live_id(library, offered.key) if offered.live else game_id)
    offered.mark_sent(len(match.line))
    match.look_at(offered.sent)
    if is_challenge:
        library.save(offered)  # Even with no moves, since the friend waits.
    return match, ""


def _at_end(record: Record) -> Match:
    """Return a match at the game's last move. A move that was undone and not sent stays undone."""
    match = Match(record)
    if not record.undone:
        match.look_at(record.length)
    return match
