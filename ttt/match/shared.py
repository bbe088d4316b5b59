"""Open a game that was shared by link for viewing, or as a position to play from."""

from ttt.match.fields import derived_key
from ttt.match.library import Library
from ttt.match.match import Match
from ttt.match.record import PRACTICE, VIEWED, begins_with
from ttt.match.seats import PERSON, is_remote, named


def open_shared(library: Library, match: Match) -> tuple[Match, bool]:
    """Return the game to show, and whether it is the player's own.

    A game with no id and no result is a position to play from.
    """
    offered = match.record
    if not offered.id and not offered.result:
        library.seat_players(offered)
        return match, False
    held = library.get(offered.id) if offered.id else None
    if held and held.is_known and held.is_far:
        if held.is_live and not held.is_joined:  # This browser has only been invited.
            return to_look_at(library, match, VIEWED), False
        own = Match(held)
        own.look_at(held.length)
        return own, True
    if held and held.setup == offered.setup and begins_with(held.moves, offered.moves):
        own = Match(held)
        own.look_at(offered.shown)
        return own, held.origin != VIEWED
    is_own = offered.id and (held or library.scores.point(offered.id))
    return to_look_at(library, match, PRACTICE if is_own else VIEWED), False


def to_look_at(library: Library, match: Match, origin: str) -> Match:
    """File the link's game under an id of its own, which is the same each time it is opened."""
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
