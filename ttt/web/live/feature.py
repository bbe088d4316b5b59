"""The intents of a live game."""

from ttt import words
from ttt.live import actions
from ttt.live.messages import write_live_link
from ttt.live.receive import adopt
from ttt.live.session import Session, guest_key, invitation_of, is_seat_open
from ttt.match.record import YOUR_MOVE
from ttt.match.seats import named
from ttt.rules.marks import player_of
from ttt.sentences import say
from ttt.web.activity import ActivityView
from ttt.web.live import captions
from ttt.web.live.arrivals import Inbox, open_link
from ttt.web.live.follower import CONNECTING, ONLINE, SILENT, Follower, Room
from ttt.web.loader import DownloadError
from ttt.web.model import Button, LiveView, Sheet
from ttt.web.scene import Feature, Scene
from ttt.web.sharing import Sharing
from ttt.web.sheets.parts import paragraph, question
from ttt.web.tasks import VISIT, Task


class LivePlay(Feature):
    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._follower: Follower | None = None
        self._inbox = Inbox()
        self._listening: Task | None = None
        self._has_failed = False
        self._code = ("", "")  # A link, and its QR code.
        self._code_sheet: Sheet | None = None
        scene.feature(Sharing).follow_live_play(write_live_link)

    def after_change(self) -> None:
        """Each piece of news ends a task and so is a change, after which this listens again."""
        scene, record = self._scene, self._tab.record
        if self._follower:
            self._follower.keep_up()
        if not (self._listening and self._listening.is_running):
            work = self._follower.listen() if self._follower else self._connect()
            self._listening = scene.start(work, VISIT)
        has_open_seat = record.is_joined and is_seat_open(record)
        if scene.sheet and scene.sheet is self._code_sheet and not has_open_seat:
            scene.close_sheet()
        self._inbox.forget(record.id if scene.shows_game else "")

    def describe(self, view: ActivityView) -> None:
        match, record, shows_game = self._tab.match, self._tab.record, self._scene.shows_game
        unseen = list(filter(None, map(self._tab.held, self._inbox.unseen)))
        for other in unseen:
            captions.point_elsewhere(view, other)
        awaits_move = YOUR_MOVE in [other.awaits for other in unseen]
        rooms = self._follower.rooms if self._follower else {}
        room = rooms.get(record.id) or Room(SILENT if self._has_failed else CONNECTING)
        state = room.state if room.state in (CONNECTING, ONLINE) else "offline"
        state, delivery, link = view.live.state and state, "", ""
        if state and not shows_game:
            captions.describe_review(view, record)
        elif state:
            awaits_move |= not record.result and player_of(record.length) == record.you
            delivery = captions.describe(view, match, room)
            if record.id in self._inbox.forks:
                captions.describe_fork(view, record)
                delivery = ""
            if is_seat_open(record):
                link = self._scene.host.address() + write_live_link(record)
        if link and self._follower and self._code[0] != link:
            self._code = link, self._scene.host.wire().qrCode(link)
        view.live = LiveView(state, delivery, link, link and self._code[1], awaits_move)

    async def on_go_live(self) -> None:
        """Invite, or Join."""
        await self._connect()
        wire, record, library = self._scene.host.wire(), self._tab.record, self._library
        if record.is_joined or not record.is_live:
            return
        if not record.first.tag:  # A link written by hand has none.
            record.reseat(named(record.first, record.first.name, library.own_tag()))
        library.change_settings(seed=library.settings.seed or wire.newKey())
        invitation = Session(record).invitation
        signer = guest_key(library.settings.seed, invitation) if invitation else wire.newKey()
        own = wire.publicKey(signer)
        invitation = invitation or invitation_of(wire.newKey(), own)
        actions.take_seat(record, invitation, signer, own, int(wire.now()))
        library.save(record)
        self._scene.renew_position()

    def on_live_link(self, fragment: str, *_: str) -> None:
        open_link(self._scene, self._inbox, fragment)

    def on_show_code(self) -> None:
        advice = say("Your friend points a phone’s camera at this, and presses Join.")
        html = f'<div class="code">{self._code[1]}</div>' + paragraph(advice)
        self._code_sheet = Sheet(say("Scan to play"), html)
        self._scene.open_sheet(self._code_sheet)

    def on_take_back(self) -> None:
        record = self._tab.record
        if actions.can_ask(record):
            actions.ask_to_take_back(record)
            self._scene.show_message("")
        elif record.length in Session(record).asked:
            self._scene.refuse(say("You have asked to take this move back already."))

    def on_answer(self, answer: str) -> None:
        actions.answer(self._tab.record, allows=answer == "yes")
        self._scene.show_message("")
        if answer == "yes":
            self._scene.announce(say("The move has been taken back."))
            self._scene.show_message(self._scene.position.arrival)

    def on_ask_resign(self) -> None:
        record = self._tab.record
        text = say("The game ends, and counts as a win for {name}.", name=words.friend(record))
        stay, resign = Button(say("Play on"), "close"), Button(say("Resign"), "resign")
        self._scene.open_sheet(question(say("Resign this game?"), text, stay, resign))

    def on_resign(self) -> None:
        if actions.can_resign(self._tab.record):
            actions.resign(self._tab.record)
            self._scene.mark_fresh()

    def on_rematch(self) -> None:
        """From an older game of a series, this leads to its latest one."""
        record = self._tab.record
        while record.result:
            earlier, record = record, actions.rematch(self._library, record)
            self._library.save(earlier)
        self._library.save(record)
        self._tab.resume(record.id)
        self._scene.announce(say("New game."))

    def on_adopt(self) -> None:
        record = self._tab.record
        if record.id in self._inbox.forks:
            adopt(record, *self._inbox.forks.pop(record.id))

    async def _connect(self) -> None:
        """Raises DownloadError."""
        host = self._scene.host
        problem = await host.fetchWire()
        self._has_failed = bool(problem)
        if problem:
            raise DownloadError(problem)
        self._follower = self._follower or Follower(self._scene, host.wire(), self._inbox)
