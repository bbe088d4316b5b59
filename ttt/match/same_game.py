"""Find the stored remote game that matches a game from a link or a file."""

from ttt.match.fields import derived_key
from ttt.match.library import Library
from ttt.match.record import Record
from ttt.match.seats import BY_LINK
from ttt.rules.marks import other


def candidate_games(library: Library, offered: Record) -> list[Record]:
    """Return the stored remote games that have the rules of `offered`, and its key if any."""
    if offered.id:
        records = library.records(key=offered.key)
    else:  # Without a key, a finished game can match only with all of its moves.
        tests = ({"urgency": True}, {"urgency": False, "moves": offered.moves})
        found = [library.records(where=dict(test, **{"second.kind": BY_LINK})) for test in tests]
        records = found[0] + found[1]
    return [record for record in records if record.is_far and record.rules == offered.rules]


def same_game(offered: Record, candidates: list[Record], only_sent: bool = False) -> Record | None:
    """Return the candidate of which `offered` is an earlier or a later state, or None."""
    best, best_fit = None, (False, -1)
    for held in candidates:
        if held.you != offered.you or _have_other_players(held, offered):
            continue
        # A move that is not marked as sent may be replaced by the one that the friend received.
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
    """Return an unused id with the key of `record`, or "" if that game has already counted."""
    tag, key = record.second.tag, record.key
    for game_id in (key, f"{key}-{derived_key(tag)}", f"{key}-{derived_key(tag, record.moves)}"):
        if not library.get(game_id):
            point = library.scores.point(game_id)
            if not point:
                return game_id
            if point.get("score") == record.score_name:
                return ""
    return f"{key}-{library.new_id()}"


def live_id(library: Library, key: str) -> str:
    """Return an unused id for a live game. It is the plain key unless a stored game has that."""
    return f"{key}-{library.new_id()}" if library.get(key) else key


def is_seat_taken(own_tag: str, offered: Record) -> bool:
    """Say whether somebody with another tag has moved in the seat that `offered` is for."""
    tag = offered.first.tag
    return bool(own_tag and tag and own_tag != tag and offered.has_moved(offered.you))


def _have_other_players(held: Record, offered: Record) -> bool:
    """Say whether the two games have different players. A seat's first move claims it."""
    friends = held.second.tag, offered.second.tag
    has_moved = held.has_moved(other(held.you)) and offered.has_moved(other(held.you))
    return is_seat_taken(held.first.tag, offered) or (
        has_moved and all(friends) and len(set(friends)) > 1
    )
