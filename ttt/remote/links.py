"""Which remote game a link belongs to, however late it comes, how often, and from whom."""

from ttt.match.library import Library
from ttt.match.link import read_fields
from ttt.match.match import Match
from ttt.match.record import PRACTICE, VIEWED, Record
from ttt.match.same_game import candidate_games, free_id, is_seat_taken, live_id, same_game
from ttt.match.seats import named
from ttt.match.shared import to_look_at
from ttt.remote.actions import rematch, rematch_key
from ttt.remote.messages import Message, turned
from ttt.remote.receive import UNSIGNED, ForkError, receive
from ttt.remote.seating import read_address
from ttt.remote.session import Session

# What is worth telling the player about a link.
OWN, OLD, BRINGS_ENDING = "own", "old", "brings ending"
# What the player must agree to before a link may change a live game.
NEWS, FORK = "news", "fork"


def summary(record: Record) -> tuple[object, ...]:
    """All of a game that the friend can change and that is worth a look. A receipt is not."""
    live = record.live
    answers = [live.get(name) or 0 for name in ("take_backs", "refused", "called_off", "has_met")]
    return record.moves, record.resigned, record.request, record.is_unseated, answers


def open_link(library: Library, fragment: str, agreed: str = "") -> tuple[Match, str]:
    """The game to show for a link, and a remark on it or "". Raises ValueError.

    After NEWS or FORK nothing has changed. Call again with that as `agreed` to take the link.
    """
    fields = read_fields(fragment)
    if "seat" in fields:
        return Match(_open_address(library, fragment)), ""
    message = Message(fields)
    offered = message.record
    candidates = candidate_games(library, offered)
    running = offered.live and latest_game(library, message.invitation)
    if running and running.key != offered.key:
        return _at_end(running), OLD
    taken = []  # Each changed record, after its summary as it was.
    ending = message.ending()
    held = earlier = _earlier_game(library, ending)
    try:
        if ending and earlier:
            taken.append((_state(earlier), earlier))
            receive(earlier, ending, UNSIGNED, agreed == FORK)
        if earlier and rematch_key(earlier) == offered.key:
            earlier.mark_sent(earlier.length, is_all=True)  # The friend has its ending.
            candidates.insert(0, rematch(library, earlier))
        held = _find(offered, candidates)
        if held and held.you == offered.you and not held.is_unseated:
            taken.append((_state(held), held))
            _take(held, message, agreed)
    except ForkError:
        return _stored(library, held, earlier), FORK
    if not agreed and any(one.is_joined and was != _state(one) for was, one in taken):
        return _stored(library, held, earlier), NEWS
    has_ended = bool(earlier and not earlier.stored.get("result"))
    for _, record in taken:
        library.save(_at_end(record).record)
    if held and held.you == offered.you:
        return _at_end(held), BRINGS_ENDING if has_ended else OLD * (held.length > offered.length)
    return _open_own_or_new(library, message, candidates)


def latest_game(library: Library, invitation: str) -> Record | None:
    """The last game of the series that began with `invitation`, if the player has joined it."""
    games = library.records(where={"live.invitation": invitation})
    games = [one for one in games if one.is_known and (one.is_joined or one.is_unseated)]
    games = [one for one in games if not one.is_called_off]
    followed = [one.follows for one in games]
    last = [one for one in games if one.id not in followed] or games
    return max(last, key=lambda one: (one.is_joined, one.changed)) if last else None


def _state(record: Record) -> tuple[object, ...]:
    return summary(record), record.second, record.live.get("friend_rematch") or False


def _find(offered: Record, candidates: list[Record]) -> Record | None:
    """A live game is known by its key alone, since a take-back may have changed its moves."""
    live = [one for one in candidates if offered.id and (one.is_joined or one.is_unseated)]
    return live[0] if live else same_game(offered, candidates)


def _earlier_game(library: Library, ending: Message | None) -> Record | None:
    """The game that the player can finish with the `ending` in the link of a rematch."""
    earlier = _find(ending.record, candidate_games(library, ending.record)) if ending else None
    is_open = ending and earlier and earlier.you == ending.record.you and not earlier.is_unseated
    return earlier if is_open else None


def _take(held: Record, message: Message, agreed: str) -> None:
    length = held.length
    receive(held, message, UNSIGNED, agreed == FORK)
    # Who has declined an invitation is not asked again at each move, but may open it again.
    has_declined = held.live and held.length > length
    if message.record.live and not (held.is_joined or held.result or has_declined):
        held.reseat(second=named(message.record.second, *held.second[2:]))
        held.set_live(message.record.live)


def _stored(library: Library, *records: Record | None) -> Match:
    """The first of these games that the library has, as it has it."""
    found = [library.get(record.id) for record in records if record]
    return _at_end(next(filter(None, found)))


def _open_address(library: Library, fragment: str) -> Record:
    record = read_address(library, fragment)
    session = Session(record)
    running = latest_game(library, session.invitation)
    if running and running.is_joined and Session(running).seatings >= session.seatings:
        return _at_end(running).record
    held = _find(record, candidate_games(library, record))
    if held and not held.is_live:  # The player has gone on with it by link.
        return held
    if running and not (held or session.private_link):
        held = running
    if held and held.is_unseated and not session.private_link:
        return held
    if held and held.is_joined and Session(held).role != session.role:
        return held
    record.refile(held.id if held else live_id(library, record.key))
    if held:
        record.take_place_of(held)
    library.put(record, library.now())
    return record


def _open_own_or_new(
    library: Library, message: Message, candidates: list[Record]
) -> tuple[Match, str]:
    offered, sent = message.record, turned(message.record)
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
    if not tag and (offered.second.tag or not (offered.id or offered.moves)):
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
    """A move that the player has undone, and not sent, stays undone."""
    match = Match(record)
    if not record.undone:
        match.look_at(record.length)
    return match
