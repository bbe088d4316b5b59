"""What the card says in a game by link, and in a live game until Invite or Join is pressed."""

from ttt.match.record import UNSENT, YOUR_MOVE, Record
from ttt.match.tab import Tab
from ttt.sentences import joined, say
from ttt.web.model import Button, Card


def far_card(tab: Tab) -> Card:
    record = tab.match.record
    if record.is_joined:
        return Card("", [])  # The live feature fills it in, once that has arrived.
    return _before_joining(record) if record.is_live else _by_link(tab)


def send_buttons(record: Record, main: bool = True) -> list[Button]:
    return [
        Button(say("Send link"), "share", record.id, main=main),
        Button(say("Copy link"), "copy", record.id),
    ]


def name_button(record: Record) -> list[Button]:
    """At the start of a game, for a player who has no name."""
    is_wanted = record.length < 2 and not record.first.name
    return [Button(say("Add your name"), "open", "names")] if is_wanted else []


def _before_joining(record: Record) -> Card:
    text = say("Relays run by others will see your internet address, but not the game.")
    others = name_button(record) + [Button(say("By link"), "by_link")]
    if not record.live:
        others = send_buttons(record, main=False) if record.awaits == UNSENT else others
        invite = Button(say("Invite"), "go_live", record.id, main=True)
        return Card(joined(say("Play a friend live."), text), [invite] + others)
    name = record.second.name
    opening = say("{name} invites you to play live.", name=name or say("A friend"))
    join = Button(say("Join"), "go_live", record.id, main=True)
    return Card(joined(opening, text), [join] + others)


def _by_link(tab: Tab) -> Card:
    match, record = tab.match, tab.match.record
    awaits = record.awaits
    send = send_buttons(record)
    if record.result:
        rematch = [Button(say("Rematch"), "new_game", main=not awaits)]
        text = say("Not sent yet: your friend has not seen the ending.") if awaits else ""
        return Card(text, (send if awaits else []) + rematch)
    if match.is_looking_back:
        return Card(say("You are looking back. Redo goes forward."), [])
    if awaits == UNSENT:
        return Card(say("Not sent yet. Send the link to your friend."), send)
    intro = _rematch_intro(tab) if record.follows and len(match.line) < 2 else ""
    if awaits == YOUR_MOVE:
        text = say("Make your move, then send the link to your friend.")
        return Card(joined(intro, text), name_button(record))
    if not match.is_begun:
        return Card(joined(intro, say("Your friend goes first. Send them the link.")), send)
    return Card(say("Waiting for your friend. Open the link that they send back."), send)


def _rematch_intro(tab: Tab) -> str:
    earlier = tab.library.get(tab.match.record.follows)
    if earlier and earlier.awaits:
        return say("A rematch. The last ending is not sent yet, and goes with it.")
    return say("A rematch.")
