"""What the page says in a live game. It claims only what a relay or the friend has shown."""

from ttt import words
from ttt.live.actions import before_last_move, can_ask, can_resign, is_asked, is_asking
from ttt.live.session import Session, is_seat_open
from ttt.match.match import Match
from ttt.match.record import UNSENT, Record
from ttt.rules.marks import X, other, player_of
from ttt.rules.notation import square_name
from ttt.sentences import joined, say
from ttt.web.activity import ActivityView
from ttt.web.live.follower import CONNECTING, ONLINE, REFUSED, SILENT, Room
from ttt.web.model import Button, Card, Offer
from ttt.web.sharing import name_button, send_buttons

_TROUBLES = {
    SILENT: say("No relay answers. Still trying."),
    REFUSED: say("No relay accepts this game; is this device’s clock right? Still trying."),
}


def describe(view: ActivityView, match: Match, room: Room) -> str:
    """Fill in the card. Returns the line that says how far the player's move has come."""
    record = match.record
    trouble, wants_link = _TROUBLES.get(room.state, ""), _wants_link(record, room)
    if is_seat_open(record):
        text = trouble and joined(trouble, say("The link works without one."))
        view.card = Card(text or say("Send the link, or show the code."), send_buttons(record))
        return "" if trouble else _delivery(record, room, is_brief=True)
    if wants_link:
        name = words.friend(record)
        linked = say("The last news from {name} came by link, so answer by link.", name=name)
        view.pinned = joined(trouble, say("Or send the game by link.")) if trouble else linked
    else:
        view.pinned = trouble
    delivery = "" if trouble else _delivery(record, room, is_brief=False)
    send = send_buttons(record) if wants_link else []
    if record.result:
        view.card = _after_the_end(record, send)
    elif is_asked(record):
        view.pinned, delivery = joined(_request(match), trouble), ""
        allow, refuse = Button(say("Allow"), "answer", "yes"), Button(say("Refuse"), "answer", "no")
        view.card = Card("", [allow, refuse])
    else:
        resign = Button(say("Resign"), "ask_resign").only_if(can_resign(record))
        view.card = Card(_standing(match, room), (send or name_button(record)) + [resign])
    if match.at_end:
        view.can_undo = can_ask(record)
    return delivery


def describe_fork(view: ActivityView, record: Record) -> None:
    view.pinned = say(
        "This game and {name}’s copy differ, as when it is played in two browsers.",
        name=words.friend(record),
    )
    resign = [Button(say("Resign"), "ask_resign")] * can_resign(record)
    view.card = Card("", [Button(say("Use their copy"), "adopt")] + resign)


def describe_review(view: ActivityView, record: Record) -> None:
    asks = _rematch_request(record)
    if asks:
        view.pinned = joined(asks, view.pinned)
        view.card = Card("", view.card.buttons + [Button(say("Rematch"), "new_game")])


def point_elsewhere(view: ActivityView, record: Record) -> None:
    """Offer the way to a game that has news and is not on the board."""
    name = record.second.name
    label = say("News from {name}", name=name) if name else say("News in another game")
    view.offer = Offer("", Button(label, "resume", record.id), "")


def _wants_link(record: Record, room: Room) -> bool:
    """Whether the friend waits for something that relays may not bring them."""
    session = Session(record)
    if room.state not in _TROUBLES and not session.is_linked:
        return False
    is_waiting = player_of(record.length) != record.you and not record.result
    return record.awaits == UNSENT or is_waiting or is_asking(record) or _has_last_word(record)


def _has_last_word(record: Record) -> bool:
    """Whether the player has ended the game, with nothing to show that the friend knows."""
    is_unreceived = Session(record).received < record.length
    return bool(record.result) and (record.you in record.resigned or is_unreceived)


def _delivery(record: Record, room: Room, is_brief: bool) -> str:
    is_own_move = record.length > 0 and player_of(record.length - 1) == record.you
    accepted = say("A relay has accepted your move.") if is_own_move else ""
    if record.you in record.resigned:
        accepted = say("A relay has accepted your resignation.")
    elif is_asking(record):
        accepted = say("A relay has accepted your request.")
    elif record.resigned:
        accepted = ""
    elif is_own_move and Session(record).received >= record.length:
        return say("Your move has reached {name}.", name=words.friend(record))
    if room.state == CONNECTING:
        return say("Connecting…")
    if record.awaits == UNSENT:
        return say("Sending…")
    if accepted and room.accepted == room.text:
        return accepted
    return say("Connected to a relay.") if room.state == ONLINE and not is_brief else ""


def _standing(match: Match, room: Room) -> str:
    record = match.record
    session, name = Session(record), words.friend(record)
    if match.is_looking_back:
        return say("You are looking back. Redo goes forward.")
    if not session.has_met and record.follows:
        return say("You have asked for a rematch. No answer from {name} yet.", name=name)
    if not session.has_met and room.has_rival:
        return say("Somebody else pressed Join before you, so the seat is probably theirs.")
    if not session.has_met:
        return say("You have asked for the seat. No answer from {name} yet.", name=name)
    if is_asking(record):
        return say("You have asked {name} to let you take your move back.", name=name)
    if record.length in session.asked:
        return say("Your move stays: the take-back was refused.")
    if record.length > (session.is_host and record.you == X):  # A host may move before the join.
        return ""
    if record.follows:
        return say("A rematch: you are {mark} this time.", mark=record.you)
    if session.is_host:
        return say("{name} has joined.", name=_subject(record))
    return say("You have the seat.")


def _request(match: Match) -> str:
    record = match.record
    move = match.line[before_last_move(other(record.you), record.length)]
    facts = {"name": _subject(record), "square": square_name(move)}
    if move == match.line[-1]:
        return say("{name} asks to take back {square}.", **facts)
    return say("{name} asks to take back {square}, and with it your answer.", **facts)


def _after_the_end(record: Record, send: list[Button]) -> Card:
    rematch = Button(say("Rematch"), "new_game", main=not send)
    return Card(_rematch_request(record), send + [rematch, Button(say("Review"), "review")])


def _rematch_request(record: Record) -> str:
    session, name = Session(record), _subject(record)
    is_open = session.friend_rematch and not session.rematch
    return say("{name} asks for a rematch.", name=name) if is_open else ""


def _subject(record: Record) -> str:
    """The friend, for the start of a sentence."""
    return record.second.name or say("Your friend")
