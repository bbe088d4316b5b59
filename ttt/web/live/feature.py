"""The intents of a live game."""

from typing import TYPE_CHECKING

from ttt import words
from ttt.live import deeds
from ttt.live.hearing import adopt
from ttt.live.messages import write_live_link
from ttt.live.session import Session, guest_key, invitation_of, is_seat_open
from ttt.match.match import Match
from ttt.match.record import Record
from ttt.match.seats import named
from ttt.sentences import say
from ttt.web.activity import Caption
from ttt.web.live import captions
from ttt.web.live.arrivals import Inbox
from ttt.web.live.follower import CONNECTING, ONLINE, SILENT, Follower, Room
from ttt.web.live.links import open_link
from ttt.web.loader import DownloadError
from ttt.web.model import Button, Card, Sheet
from ttt.web.scene import Scene
from ttt.web.sheets.parts import paragraph, question

if TYPE_CHECKING:
    from ttt.web.intents import Handlers, Work


class Live:
    def __init__(self, scene: Scene) -> None:
        self._scene, self._tab = scene, scene.tab
        self._follower: Follower | None = None
        self._inbox = Inbox()
        self._is_listening = self._has_failed = False
        self._code = ("", "")  # A link, and its QR code.
        self._code_sheet: Sheet | None = None
        self.handlers: Handlers = {
            "take_seat": self._take_seat,
            "keep_live": self._keep_up,
            "live_link": lambda fragment: open_link(scene, self._inbox, fragment),
            "show_code": self._show_code,
            "take_back": self._ask_to_take_back,
            "answer": self._answer,
            "ask_resign": self._ask_before_resigning,
            "resign": self._resign,
            "rematch": self._rematch,
            "adopt": self._adopt,
        }
        scene.live = self

    def write_link(self, record: Record, earlier: Record | None) -> str:
        return write_live_link(record, earlier)

    def describe(self, caption: Caption) -> None:
        on_board = self._tab.match.record.id if self._scene.shows_game else ""
        unseen = [self._tab.held(one) for one in self._inbox.unseen if one != on_board]
        self._inbox.unseen = [record.id for record in unseen if record]
        for record in filter(None, unseen):
            captions.point_elsewhere(caption, record)
        if caption.connection:
            self._describe_game(caption)

    def _describe_game(self, caption: Caption) -> None:
        match, rooms = self._tab.match, self._follower.rooms if self._follower else {}
        room = rooms.get(match.record.id) or Room(SILENT if self._has_failed else CONNECTING)
        caption.connection = room.state if room.state in (CONNECTING, ONLINE) else "offline"
        if self._scene.activity.bookmark:
            captions.describe_review(caption, match.record)
            return
        captions.describe(caption, match, room)
        if match.record.id in self._inbox.forks:
            captions.describe_fork(caption, match.record)
        if is_seat_open(match.record):
            caption.link = self._scene.host.address() + write_live_link(match.record)
            if self._follower and self._code[0] != caption.link:
                self._code = caption.link, self._scene.host.wire().qrCode(caption.link)
            caption.code = self._code[1] if self._follower else ""

    async def _connect(self) -> None:
        """Raises DownloadError."""
        problem = await self._scene.host.fetchWire()
        self._has_failed = bool(problem)
        if problem:
            raise DownloadError(problem)
        self._follower = self._follower or Follower(
            self._scene, self._scene.host.wire(), self._inbox
        )

    async def _take_seat(self, game_id: str) -> None:
        scene = self._scene
        await self._connect()
        scene.catch_up()
        wire, record = scene.host.wire(), self._tab.match.record
        if record.id != game_id or record.is_joined or not record.is_live:
            return
        if not record.first.tag:  # A link written by hand has none.
            record.first = named(record.first, record.first.name, scene.library.own_tag())
        settings, invitation = scene.library.settings, Session(record).invitation
        settings.seed = settings.seed or wire.newKey()
        signer = guest_key(settings.seed, invitation) if invitation else wire.newKey()
        own = wire.publicKey(signer)
        invitation = invitation or invitation_of(wire.newKey(), own)
        deeds.take_seat(record, invitation, signer, own, int(wire.now()))
        self._replay()

    def _keep_up(self, _: str) -> "Work | None":
        """The app asks for this after every change, and each piece of news is one."""
        if self._follower:
            self._follower.keep_up()
        if self._is_listening:
            return None
        self._is_listening = True
        return self._listen()

    async def _listen(self) -> None:
        scene = self._scene
        try:
            await (self._follower.listen() if self._follower else self._connect())
        finally:
            self._is_listening = False
        record = self._tab.match.record
        if scene.sheet is self._code_sheet and not (record.is_joined and is_seat_open(record)):
            scene.sheet = None

    def _show_code(self, _: str) -> None:
        advice = say("Your friend points a phone’s camera at this, and presses Join.")
        html = f'<div class="code">{self._code[1]}</div>' + paragraph(advice)
        self._scene.sheet = self._code_sheet = Sheet(say("Scan to play"), html)

    def _ask_to_take_back(self, _: str) -> None:
        record, notes = self._tab.match.record, self._scene.notes
        if deeds.can_ask(record):
            deeds.ask_to_take_back(record)
            notes.card, notes.link = None, ""
        elif record.length in Session(record).asked:
            notes.refusal = say("You have asked to take this move back already.")

    def _answer(self, answer: str) -> None:
        deeds.answer(self._tab.match.record, allows=answer == "yes")
        self._replay()
        if answer == "yes":
            self._scene.notes.arrival = say("The move has been taken back.")
            self._scene.notes.card = Card(self._scene.notes.arrival, [])

    def _ask_before_resigning(self, _: str) -> None:
        record = self._tab.match.record
        text = say("The game ends, and counts as a win for {name}.", name=words.friend(record))
        stay, resign = Button(say("Play on"), "close"), Button(say("Resign"), "resign", record.id)
        self._scene.sheet = Sheet(say("Resign this game?"), question(text, stay, resign))

    def _resign(self, game_id: str) -> None:
        record = self._tab.match.record
        if record.id == game_id and deeds.can_resign(record):
            deeds.resign(record)
            self._replay()
            self._scene.note_moment()

    def _rematch(self, _: str) -> None:
        """From an older game of a series, that is its latest one."""
        library, record = self._scene.library, self._tab.match.record
        while record.result:
            earlier, record = record, deeds.rematch(library, record)
            library.save(earlier)
        library.save(record)
        self._tab.resume(record.id)
        self._scene.notes.arrival = say("New game.")

    def _adopt(self, _: str) -> None:
        record = self._tab.match.record
        if record.id in self._inbox.forks:
            adopt(record, *self._inbox.forks.pop(record.id))
            self._replay()

    def _replay(self) -> None:
        """The record has been changed behind its Match's back."""
        self._scene.library.save(self._tab.match.record)
        self._tab.match = Match(self._tab.match.record)
