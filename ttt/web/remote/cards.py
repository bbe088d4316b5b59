"""Write the messages and buttons of a game by link, and of a live game before Invite or Join.

live_card.py shares some of them.
"""

from ttt import words
from ttt.match.library import Library
from ttt.match.match import Match
from ttt.match.record import UNSENT, YOUR_MOVE, Record
from ttt.remote.messages import Message
from ttt.remote.session import HOST
from ttt.rules.notation import read_moves, square_name
from ttt.sentences import joined, say
from ttt.web.activity import ActivityView
from ttt.web.model import Button, Card
from ttt.web.play import rematch_button

PRIVACY = say("Relays run by others will see your internet address, but not the game.")
LOOKING_BACK = say("You are looking back. Redo goes forward.")
I_INVITED = say("I sent the invitation")
MOVED_IN = say("Your game goes on here.")


def subject(record: Record) -> str:
    """Return the friend's name, or "Your friend", for the start of a sentence."""
    return record.second.name or say("Your friend")


def send_buttons(record: Record, main: bool = True) -> list[Button]:
    return [
        Button(say("Send link"), "send", f"{record.id} share", main=main),
        copy_button(record),
    ]


def copy_button(record: Record) -> Button:
    """Return the button that copies the link with which the friend plays on."""
    return Button(say("Copy link"), "send", f"{record.id} copy")


def with_copy(view: ActivityView, buttons: list[Button]) -> list[Button]:
    """Return `buttons`, with Share's Copy link in place of the usual one while Share's link shows.

    The usual button would copy the link that gives away the friend's seat.
    """
    shared = [one for one in (view.message.buttons if view.message else []) if one.intent == "copy"]
    return [shared[0] if shared and one.label == shared[0].label else one for one in buttons]


def name_button(record: Record) -> list[Button]:
    """Return a list with the button Add your name, if a nameless player is starting a game."""
    is_wanted = record.length < 2 and not record.first.name
    return [Button(say("Add your name"), "open", "names")] if is_wanted else []


def ending(record: Record, send: list[Button]) -> Card:
    """Return the card for a finished game.

    `send` holds the buttons that send the ending, if the friend may not have it.
    """
    if record.undone:
        return Card(say("The result stands unless you play a different move."), send)
    is_unsent = record.awaits == UNSENT and not record.is_joined
    text = say("Not sent yet: your friend has not seen the ending.") if is_unsent else ""
    return Card(text, send + [rematch_button(main=not send)])


def before_joining(record: Record, is_own: bool) -> Card:
    """Return the card of a live game in which the player has not yet pressed Invite or Join.

    `is_own` says that the invitation has the tag of somebody who plays on this device.
    """
    by_link = Button(say("By link"), "by_link")
    if not record.live:
        others = name_button(record) + [by_link]
        others = send_buttons(record, main=False) if record.awaits == UNSENT else others
        invite = Button(say("Invite"), "go_live", main=True)
        return Card(joined(say("Play a friend live."), PRIVACY), [invite] + others)
    go_on = Button(say("Continue here"), "continue_here", main=is_own)
    join = Button(say("Join"), "go_live", main=not is_own)
    if is_own:
        return Card(joined(say("This invitation is your own."), PRIVACY), [go_on, join])
    if record.live.get("nobody_has_joined"):
        as_host = Button(I_INVITED, "continue_here", HOST)
        return Card(say("Nobody has joined this game yet."), [join, as_host])
    opening = say("{name} invites you to play live.", name=record.second.name or say("A friend"))
    return Card(joined(opening, PRIVACY), [join, go_on, by_link])


def by_link(match: Match, library: Library) -> Card:
    """Return the card of a game that is played by sending links."""
    record = match.record
    awaits, send = record.awaits, send_buttons(record)
    if record.result:
        return ending(record, send if awaits else [])
    if match.is_looking_back:
        return Card(LOOKING_BACK, [])
    if awaits == UNSENT:
        return Card(say("Not sent yet. Send the link to your friend."), send)
    intro = ""
    if record.follows and len(match.line) < 2:
        earlier = library.get(record.follows)
        unsent = say("A rematch. The last ending is not sent yet, and goes with it.")
        intro = unsent if earlier and earlier.awaits else say("A rematch.")
    if awaits == YOUR_MOVE:
        text = say("Make your move, then send the link to your friend.")
        return Card(joined(intro, text), name_button(record))
    if not match.is_begun:
        return Card(joined(intro, say("Your friend goes first. Send them the link.")), send)
    return Card(say("Waiting for your friend. Open the link that they send back."), send)


def unsigned(record: Record, fields: dict[str, str]) -> Card:
    """Return a card that asks whether a link may change a live game.

    A link is not signed, so anybody could have written it.
    """
    offered, name = Message(fields).record, words.friend(record)
    if offered.key == record.key and offered.length > record.length:
        square = square_name(read_moves(offered.moves)[-1])
        text = say("This link plays {square} for {name}.", square=square, name=name)
    elif offered.key == record.key and offered.resigned != record.resigned:
        text = say("This link resigns for {name}.", name=name)
    else:
        text = say("This link changes your game with {name}.", name=name)
    accept, ignore = Button(say("Accept"), "accept", "yes"), Button(say("Ignore"), "accept", "no")
    return Card(joined(text, say("Accept it only if they sent it.")), [accept, ignore])


def fork(record: Record) -> Card:
    """Return a card that asks which copy to keep when the two players' copies of a game differ."""
    text = say(
        "This game and {name}’s copy differ, as when it is played in two browsers.",
        name=words.friend(record),
    )
    adopt, keep = say("Use their copy"), say("Keep mine")
    return Card(text, [Button(adopt, "accept", "yes"), Button(keep, "accept", "no")])


def presence(friend: str, time: str) -> str:
    """Return the words on the friend's card that say whether the friend is here."""
    # Translators: these two stand on a player's card, which has room for about 20 letters.
    return say("Here") if friend == "here" else time and say("Last seen {time}", time=time)
