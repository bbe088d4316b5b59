"""Build the sheets of a live game: its QR codes, and the details of its connection."""

import json

from ttt.match.record import Record
from ttt.remote.session import is_seat_open
from ttt.sentences import joined, say
from ttt.web.host import Wire
from ttt.web.markup import button_html, does, escape
from ttt.web.model import Button, Sheet
from ttt.web.remote import room
from ttt.web.sheets.parts import UpdatingSheet, box, choice, heading, paragraph

_STATES = {
    room.ONLINE: say("It works."),
    room.CONNECTING: say("Connecting…"),
    room.LIMITED: say("It limits how often your network may send."),
    room.CLOCK: say("It refuses this device’s clock."),
    room.REFUSED: say("It refuses this game."),
    room.SILENT: say("It does not answer."),
}


def invitation_sheet(code: str) -> Sheet:
    advice = say("Your friend points a phone’s camera at this, and presses Join.")
    return Sheet(say("Scan to play"), f'<div class="code">{code}</div>' + paragraph(advice))


def options_sheet(wire: Wire, record: Record) -> Sheet:
    """Return the sheet More for this game, whose list of relays stays up to date."""
    move, send = say("Move to another device"), say("Send by link")
    # Until the host has answered, a guest has no seat to move.
    has_seat = record.live.get("has_met") or record.follows or is_seat_open(record)
    html = [
        choice(does("private_link"), move, say("With a private link or code")) if has_seat else "",
        choice(does("send", f"{record.id} share"), send, say("If your friend gets no moves")),
        heading(say("Relays")),
        paragraph(say("They carry the moves. One that works for both of you is enough."), "aside"),
    ]
    above, game_id = "".join(html), record.id
    return UpdatingSheet(say("More for this game"), lambda: above + _relays_html(wire, game_id))


def _relays_html(wire: Wire, game_id: str) -> str:
    rows = [
        f'<li class="{state}"><b dir="ltr" translate="no">{escape(url)}</b>'
        f" {escape(_STATES[state])} <small><bdi>{escape(reason)}</bdi></small></li>"
        for url, state, reason in json.loads(wire.describeRelays(game_id))
    ]
    return '<ul class="relays">' + "".join(rows) + "</ul>"


class PrivateLinkSheet(Sheet):
    """This sheet shows the private link that moves the player's seat to another device."""

    def __init__(self, link: str, code: str) -> None:
        self.link, self._news = link, ""
        advice = joined(
            say("Open this on your other device, and press Continue here."),
            say("Keep it to yourself: whoever has it can move for you."),
        )
        html = [
            paragraph(advice),
            f'<div class="code private">{code}</div>' if code else "",
            box(say("Private link"), link, 'id="private-link" dir="ltr" readonly'),
            button_html(Button(say("Copy link"), "copy_private_link")),
        ]
        super().__init__(say("Move to another device"), "".join(html))

    @property
    def html(self) -> str:
        return self._html + f'<p role="status">{escape(self._news)}</p>'

    def note_copied(self, has_worked: bool) -> None:
        self._news = say("Link copied.") if has_worked else say("Copy this link.")
