"""Write the card of a live game. It claims only what a relay or the friend has confirmed."""

from ttt import words
from ttt.match.match import Match
from ttt.match.record import REMATCH, SEAT, TAKE_BACK, UNSENT
from ttt.remote.actions import before_last_move, can_ask, is_asking
from ttt.remote.session import GUEST, HOST, Session, is_seat_open
from ttt.rules.marks import X, other, player_of
from ttt.rules.notation import square_name
from ttt.sentences import joined, say
from ttt.web.activity import ActivityView
from ttt.web.model import Button, Card
from ttt.web.play import rematch_button
from ttt.web.remote import cards
from ttt.web.remote.room import CLOCK, CONNECTING, LIMITED, REFUSED, SILENT, RoomState

_TROUBLES = {
    SILENT: say("No connection. Still trying."),
    REFUSED: say("No connection: the game’s messages are being refused."),
    CLOCK: say("No connection: this device’s clock is wrong."),
}
_LIMITED = say("Too many messages have come from your network, so yours has to wait.")
_OPTIONS = Button("⋯", "live_options", spoken=say("More for this game"))


class LiveCard:
    """A live card chooses the text and buttons for a live game, from its record and its room."""

    def __init__(self, match: Match, room: RoomState) -> None:
        self._match, self._record, self._room = match, match.record, room
        self._session = Session(match.record)
        self._trouble = _TROUBLES.get(room.state, "")
        # A rate limit is mentioned only while it holds up something that the friend needs.
        is_needed = match.record.awaits == UNSENT or not (
            self._session.has_met and match.record.is_joined
        )
        self._limit = _LIMITED if room.state == LIMITED and is_needed else ""
        self._friend = words.friend(match.record)

    def describe(self, view: ActivityView) -> str:
        """Fill in the card, and return the delivery status, such as "Sent" or "Delivered"."""
        record, request = self._record, self._record.request
        if record.is_unseated:
            self._describe_unseated(view)
            return ""
        if self._match.at_end:
            view.can_undo = can_ask(record, self._session)
        if request in (SEAT, TAKE_BACK):
            view.pinned = joined(self._request(), self._trouble)
            view.card = Card("", self._answers())
            return ""
        if is_seat_open(record):
            text = self._trouble and joined(self._trouble, say("The link works without one."))
            card = Card(text or say("Send the link, or show the code."), cards.send_buttons(record))
        else:
            send = cards.send_buttons(record) if self._wants_link() else []
            view.pinned = self._advice(offers_link=bool(send) and not view.message)
            card = self._ending(send) if record.result else self._running(send)
        buttons = cards.with_copy(view, card.buttons) + view.card.buttons
        view.card = Card(card.text, buttons + [_OPTIONS])
        return "" if self._trouble else self._delivery()

    def describe_review(self, view: ActivityView) -> None:
        """Add any request of the friend's to a review, so that the player does not miss it."""
        if self._record.request:
            view.pinned = joined(self._request(), view.pinned)
            view.card = Card("", view.card.buttons + self._answers()[:1])

    def _describe_unseated(self, view: ActivityView) -> None:
        session = self._session
        view.detail, view.headline, view.outcome, view.can_undo = "", "", "", False
        if session.is_claiming and not session.private_link:
            waiting = say("Waiting for {name} to let you continue here.", name=self._friend)
            buttons = [Button(say("Cancel"), "cancel_claim")]
            if not session.friend:  # Both players have the same invitation.
                is_host = session.role == HOST
                label = say("I was invited") if is_host else cards.I_INVITED
                buttons.append(Button(label, "continue_here", GUEST if is_host else HOST))
            view.card = Card(self._trouble or self._limit or waiting, buttons)
            return
        if session.claim_was_refused:
            text = say("{name} has not allowed it.", name=cards.subject(self._record))
        elif session.has_met:
            text = say("This game has moved to another browser.")
        elif session.signer:
            text = say("Somebody else joined this game first. If that was you, continue here.")
        else:
            text = joined(say("This game is being played in another browser."), cards.PRIVACY)
        view.card = Card(text, [Button(say("Continue here"), "continue_here", main=True)])

    def _request(self) -> str:
        record, line, name = self._record, self._match.line, cards.subject(self._record)
        if record.request == SEAT:
            return say("Somebody asks to continue as {name} in another browser.", name=self._friend)
        if record.request == REMATCH:
            return say("{name} asks for a rematch.", name=name)
        move = line[before_last_move(other(record.you), record.length)]
        facts = {"name": name, "square": square_name(move)}
        if move == line[-1]:
            return say("{name} asks to take back {square}.", **facts)
        return say("{name} asks to take back {square}, and with it your answer.", **facts)

    def _answers(self) -> list[Button]:
        request = self._record.request
        if request == REMATCH:
            return [rematch_button(), Button(say("Decline"), "call_off")]
        allow = Button(say("Allow"), "answer", f"yes {request}")
        return [allow, Button(say("Refuse"), "answer", f"no {request}")]

    def _ending(self, send: list[Button]) -> Card:
        if self._record.request:
            return Card(self._request(), self._answers())
        return cards.ending(self._record, send)

    def _running(self, send: list[Button]) -> Card:
        record = self._record
        last = Button(say("Resign"), "ask_resign").only_if(record.can_resign)
        if record.follows and not self._session.has_met:
            last = Button(say("Withdraw"), "call_off")
        elif self._room.is_held and not (self._session.friend or self._session.has_met or send):
            last = Button(say("Continue here"), "continue_here")  # The relays have lost the host.
        return Card(
            "" if self._limit else self._standing(), (send or cards.name_button(record)) + [last]
        )

    def _advice(self, offers_link: bool) -> str:
        if self._trouble:
            return joined(self._trouble, say("Or send the game by link.") if offers_link else "")
        if offers_link:
            return say(
                "The last news from {name} came by link, so answer by link.", name=self._friend
            )
        return self._limit

    def _wants_link(self) -> bool:
        """Say whether the friend is waiting for something that the relays may not deliver."""
        record, session = self._record, self._session
        if not (self._trouble or session.is_linked):
            return False
        if record.awaits == UNSENT or is_asking(record, session):
            return True
        if record.result:  # Nothing shows that the friend knows how the player has ended it.
            return record.you in record.resigned or session.received < record.length
        return player_of(record.length) != record.you

    def _delivery(self) -> str:
        record, room = self._record, self._room
        is_other_news = record.resigned or is_asking(record, self._session)
        is_own_move = record.length > 0 and player_of(record.length - 1) == record.you
        if is_own_move and not is_other_news and self._session.received >= record.length:
            return say("Delivered")
        if room.state == CONNECTING and not room.was_accepted:
            return say("Connecting…")
        if record.awaits == UNSENT:
            return say("Sending…")
        is_own_news = record.you in record.resigned if record.resigned else is_own_move
        return say("Sent") if is_own_news or is_asking(record, self._session) else ""

    def _standing(self) -> str:
        record, session, name = self._record, self._session, self._friend
        if self._match.is_looking_back:
            return cards.LOOKING_BACK
        if not session.has_met and record.follows:
            return say("You have asked for a rematch. No answer from {name} yet.", name=name)
        if not session.has_met and self._room.has_rival:
            return say("Somebody else pressed Join before you, so the seat is probably theirs.")
        if not session.has_met:
            return say("You have asked for the seat. No answer from {name} yet.", name=name)
        if is_asking(record, session):
            return say("You have asked {name} to let you take your move back.", name=name)
        if record.length in session.asked:
            return say("Your move stays: the take-back was refused.")
        is_host = session.role == HOST
        # A host may move before the guest joins.
        if session.seatings or record.length > int(is_host and record.you == X):
            return ""
        if record.follows:
            return say("A rematch: you are {mark} this time.", mark=record.you)
        if is_host:
            return say("{name} has joined.", name=cards.subject(record))
        return say("You have joined the game.")
