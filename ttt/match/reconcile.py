"""Which game a link belongs to, however late it comes, how often, and from whom."""

from ttt.match.fields import derived_key
from ttt.match.library import Library
from ttt.match.link import Link
from ttt.match.match import Match
from ttt.match.record import PRACTICE, VIEWED, Record, begins_with
from ttt.match.seats import BY_LINK, LIVE, PERSON, Seat, by_link, is_remote, named
from ttt.rules.marks import other

# What is worth telling the player about a link.
OWN = "own"
OLD = "old"
BRINGS_ENDING = "brings ending"


def receive(library: Library, link: Link) -> tuple[Match, str]:
    """The game to show for `link`, not yet saved, and a remark on it or ""."""
    offered = link.match.record
    if not offered.is_far:
        return _shared(library, link.match)
    ended = _take_ending(library, offered, link.ending) if link.ending else False
    candidates = candidate_games(library, offered)
    held = same_game(offered, candidates)
    if held:
        is_news = _take_news(held, offered)
        is_old = not is_news and held.length > offered.length
        return _at_end(held), BRINGS_ENDING if ended else OLD if is_old else ""
    sent = _from_the_other_side(offered)
    held = same_game(sent, candidates) if offered.id else None
    if held:
        _take_news(held, sent)
        return _at_end(held), OWN
    return _first_seen(library, link.match, candidates), ""


def rematch(library: Library, earlier: Record) -> Record:
    """The game after `earlier`, with the marks swapped. Both ends give it the same key."""
    key, second = derived_key(earlier.key, earlier.moves), by_link(earlier.second)
    record = earlier.blank(id=key, second=second, you=other(earlier.you), follows=earlier.id)
    library.update_names(record)
    for held in library.records(key=key):
        if held.follows == earlier.id or (not held.follows and same_game(record, [held])):
            return held
    record.refile(free_id(library, record) or library.new_id())
    return record


def candidate_games(library: Library, offered: Record) -> list[Record]:
    """The games with friends far away, by the same rules and, if `offered` has one, key."""
    if offered.id:
        records = library.records(key=offered.key)
    else:  # Without a key, a finished game can match only with all of its moves.
        tests = ({"urgency": True}, {"urgency": False, "moves": offered.moves})
        found = [library.records(where=dict(test, **{"second.kind": BY_LINK})) for test in tests]
        records = found[0] + found[1]
    return [record for record in records if record.is_far and record.rules == offered.rules]


def same_game(offered: Record, candidates: list[Record], only_sent: bool = False) -> Record | None:
    """The game among `candidates` that `offered` is an earlier or a later state of."""
    best, best_fit = None, (False, -1)
    for held in candidates:
        if held.you != offered.you or _have_other_players(held, offered):
            continue
        # A move that has not left may give way to what the friend was really sent.
        fixed = min(offered.length, held.length if held.result else held.sent)
        if only_sent:
            fixed = min(offered.sent, held.sent)
        # Without a key there are only moves to go by, and a finished game's opening is common.
        is_plausible = offered.id or (fixed and not (held.result and fixed < held.length))
        fit = (held.second.tag == offered.second.tag, fixed)
        agrees = offered.first_moves(fixed) == held.first_moves(fixed)
        if is_plausible and agrees and fit > best_fit:
            best, best_fit = held, fit
    return best


def free_id(library: Library, record: Record) -> str:
    """An id for one more game with the key of `record`. Empty if that game has counted already."""
    tag, key = record.second.tag, record.key
    for game_id in (key, f"{key}-{derived_key(tag)}", f"{key}-{derived_key(tag, record.moves)}"):
        if not library.get(game_id):
            point = library.scores.point(game_id)
            if not point:
                return game_id
            if point.get("score") == record.score_name:
                return ""
    return f"{key}-{library.new_id()}"


def _shared(library: Library, match: Match) -> tuple[Match, str]:
    """A game that is no invitation. One with no id and no result is a position to play from."""
    offered = match.record
    if not offered.id and not offered.result:
        library.seat_players(offered)
        return match, ""
    held = library.get(offered.id) if offered.id else None
    if held and held.setup == offered.setup and begins_with(held.moves, offered.moves):
        own = Match(held)
        own.look_at(offered.shown)
        return own, "" if held.origin == VIEWED else OWN
    is_own = offered.id and (held or library.scores.point(offered.id))
    return _to_look_at(library, match, PRACTICE if is_own else VIEWED), ""


def _first_seen(library: Library, match: Match, candidates: list[Record]) -> Match:
    """A game by link that is not held: a challenge, or one begun in another browser."""
    offered = match.record
    keyed = candidates if offered.id else []
    if offered.result or any(_is_taken(held.first.tag, offered) for held in keyed):
        return _to_look_at(library, match, VIEWED)
    own_tags = map(library.settings.tag_of, library.settings.people)
    is_sent_from_here = offered.second.tag and offered.second.tag in own_tags
    if offered.id and is_sent_from_here and library.scores.point(offered.id):
        return _to_look_at(library, match, PRACTICE)
    # A game that began without tags stays so, and with it stays its score.
    tag = offered.first.tag if offered.has_moved(offered.you) else ""
    if not tag and (offered.second.tag or not (offered.id or offered.moves)):
        tag = library.own_tag()
    offered.reseat(named(offered.first, library.settings.name, tag), player=library.settings.player)
    is_invitation = bool(offered.id)
    offered.refile(free_id(library, offered) if offered.id else library.new_id())
    if not offered.id:
        return _to_look_at(library, match, PRACTICE)
    offered.mark_sent(len(match.line))
    match.look_at(offered.sent)
    if is_invitation:
        library.save(offered)  # Even with no moves, since the friend waits.
    return match


def _to_look_at(library: Library, match: Match, origin: str) -> Match:
    """The link's game under an id of its own, which is the same each time that it is opened."""
    record = match.record
    if is_remote(record.second):
        record.reseat(second=named(PERSON, record.second.name, ""))
        record.set_live({})
    names = (record.first.name, record.second.name)
    game_id = derived_key(origin, record.moves + record.resigned, *(record.setup + names))
    held = library.get(game_id)
    is_same = held and held.moves == record.moves
    record.refile(library.new_id() if held and not is_same else game_id, origin)
    if held and is_same:
        record.set_lines(held.side_lines.split())
        record.mark_stored(held.stored)
    return match


def _take_news(held: Record, offered: Record) -> bool:
    """Bring `held` up to what `offered` knows. Says whether that had moves."""
    is_news = not begins_with(held.moves, offered.moves)
    if is_news:
        held.replace_line(offered.moves)
    # Who has declined an invitation is not asked again at each move, but may open it again.
    if offered.live and not held.result and not (is_news and held.live):
        held.reseat(second=Seat(LIVE, "", *held.second[2:]))
        held.set_live(offered.live)
    if offered.resigned == other(held.you) and not held.result:
        held.resign(offered.resigned)
    is_latest = offered.length >= held.sent
    held.mark_sent(offered.length)
    friend = held.second
    tag = offered.second.tag if held.first.tag != offered.second.tag else ""
    if is_news and held.first.tag and tag and tag != friend.tag:
        friend = named(friend, friend.name if not friend.tag else "", tag)
    name = (offered.second.name if is_latest else "") or friend.name
    held.reseat(second=named(friend, name, friend.tag))
    return is_news


def _take_ending(library: Library, offered: Record, ending: Record) -> bool:
    """Finish the game before a rematch, and set the rematch up. Says whether the end was news."""
    held = same_game(ending, candidate_games(library, ending))
    if not held or not Match(ending).record.result:
        return False
    is_news = _take_news(held, ending)
    library.save(_at_end(held).record)
    following = rematch(library, held)
    if following.key == offered.id:
        library.save(following)
    return is_news


def _at_end(record: Record) -> Match:
    """A move that the player has undone, and not sent, stays undone."""
    match = Match(record)
    if not record.undone:
        match.look_at(record.length)
    return match


def _from_the_other_side(offered: Record) -> Record:
    first, you = named(offered.first, *offered.second[2:]), other(offered.you)
    second = named(offered.second, *offered.first[2:])
    return offered.blank(id=offered.id, moves=offered.moves, first=first, second=second, you=you)


def _have_other_players(held: Record, offered: Record) -> bool:
    """A seat belongs to whoever first moves in it."""
    friends = held.second.tag, offered.second.tag
    has_moved = held.has_moved(other(held.you)) and offered.has_moved(other(held.you))
    return _is_taken(held.first.tag, offered) or (
        has_moved and all(friends) and len(set(friends)) > 1
    )


def _is_taken(own_tag: str, offered: Record) -> bool:
    tag = offered.first.tag
    return bool(own_tag and tag and own_tag != tag and offered.has_moved(offered.you))
