"""Opens a link to a live game. It is one more message, which a person has carried."""

from ttt.live import deeds
from ttt.live.hearing import BY_LINK, ForkError, hear
from ttt.live.messages import ending_from, message_from
from ttt.match import reconcile
from ttt.match.link import link_from, read_fields
from ttt.match.match import Match
from ttt.match.record import Record
from ttt.web.links import joined_game, refuse_link, show_received
from ttt.web.live.arrivals import Arrival, Inbox
from ttt.web.scene import Scene


def open_link(scene: Scene, inbox: Inbox, fragment: str) -> None:
    fields = read_fields(fragment)
    try:
        message = message_from(fields)
        held = joined_game(scene.library, message.record.key)
        if held and held.you != message.record.you:
            _show(scene, held, reconcile.OWN)
            return
        earlier = joined_game(scene.library, fields.get("after", ""))
        has_ended = bool(earlier and _take_ending(scene, earlier, fields))
        if earlier and not held and message.record.key == deeds.rematch_key(earlier):
            held = deeds.rematch(scene.library, earlier)
            scene.library.save(earlier)
        if not held:  # The rematch of a friend who plays only by link.
            show_received(scene, *reconcile.receive(scene.library, link_from(fields)))
            return
        arrival, length = Arrival(held), held.length
        try:
            hear(held, message, BY_LINK)
        except ForkError:
            inbox.forks[held.id] = message, BY_LINK
            _show(scene, held, "")
            return
    except ValueError as error:
        refuse_link(scene, error)
        return
    is_old = held.length == length > message.record.length
    _show(scene, held, reconcile.BRINGS_ENDING if has_ended else reconcile.OLD if is_old else "")
    card = scene.notes.card
    arrival.show(scene, inbox)
    scene.notes.card = card or scene.notes.card


def _take_ending(scene: Scene, earlier: Record, fields: dict[str, str]) -> bool:
    """Says whether it was news. Raises ValueError."""
    ending, had_result = ending_from(fields), bool(earlier.result)
    hear(earlier, ending, BY_LINK)
    scene.library.save(earlier)
    return not had_result


def _show(scene: Scene, record: Record, remark: str) -> None:
    deeds.settle(record)
    scene.library.save(record)
    show_received(scene, Match(record), remark)
