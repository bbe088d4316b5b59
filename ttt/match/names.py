"""Giving the seats names. At one screen, Player 2's name says whose score it is."""

from ttt.match.library import Library
from ttt.match.record import PLAYED
from ttt.match.seats import HERE, PERSON, Seat, guest_seat, named
from ttt.match.tab import Tab


def rename(tab: Tab, own: str, friend: str | None) -> None:
    """A finished game stays with the friend who played it, so another one gets a new game."""
    library, record = tab.library, tab.match.record
    library.settings.name = own
    if record.origin != PLAYED:
        return
    record.first = named(record.first, own, record.first.tag)
    if friend is None:
        return
    if record.second.kind != HERE:
        record.second = named(record.second, friend, record.second.tag)
        return
    library.settings.guest, guest = friend, guest_seat(friend)
    if record.second == PERSON and friend and _hand_over(library, guest):
        record.second = guest
    if record.result and guest.tag != record.second.tag:
        tab.change()
    else:
        record.second = guest


def _hand_over(library: Library, guest: Seat) -> bool:
    """Give the games and points of the nameless Player 2 to `guest`, if that name has none yet."""
    points = library.scores.points()
    scores = {game_id: str(point.get("score")).split(" ", 2) for game_id, point in points.items()}
    if any(words[0] == "human" and words[2:] == [guest.tag] for words in scores.values()):
        return False
    for game_id, words in scores.items():
        if words[0] == "human" and len(words) == 2:
            library.scores.put(game_id, dict(points[game_id], score=" ".join(words + [guest.tag])))
    for record in library.records():
        if record.second == PERSON and record.origin == PLAYED:
            record.second = guest
            library.put(record)
    return True
