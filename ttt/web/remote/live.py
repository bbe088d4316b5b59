"""Handle the intents of a live game, such as Invite, Join, Resign and taking a move back."""

from ttt import words
from ttt.match.record import SEAT, Record
from ttt.match.seats import named
from ttt.remote import actions, seating
from ttt.remote.messages import DAMAGED, read_own_link, write_address, write_move_link
from ttt.remote.presence import Presence
from ttt.remote.session import (
    GUEST,
    HOST,
    Session,
    invitation_of,
    is_seat_open,
    new_secret,
    signing_key,
)
from ttt.rules.marks import player_of
from ttt.sentences import say
from ttt.web.activity import ActivityView
from ttt.web.loader import DownloadError
from ttt.web.model import Button, LiveView, Sheet
from ttt.web.remote import cards, sheets
from ttt.web.remote.follower import Follower
from ttt.web.remote.inbox import Inbox
from ttt.web.remote.live_card import LiveCard
from ttt.web.remote.room import CONNECTING, LIMITED, ONLINE, SILENT, RoomState
from ttt.web.scene import Feature, Scene
from ttt.web.sheets.parts import question
from ttt.web.tasks import VISIT, Task


class LivePlay(Feature):
    """This feature connects to the relays, and runs the live games that the player has joined."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._follower: Follower | None = None
        self._inbox = scene.feature(Inbox)
        self._listening: Task | None = None
        self._has_failed = False
        self._code = ("", "")  # This caches a link and its QR code.
        self._code_sheet: Sheet | None = None
        self._resign_sheet: Sheet | None = None
        self._friend = ("", "")  # This holds the id of the game on the board, and `here` or `away`.

    def after_change(self) -> None:
        """Send any changes to the relays, and listen for news.

        Each piece of news ends the listening task. The app then calls this method, which starts
        another.
        """
        scene, record = self._scene, self._tab.record
        if self._follower:
            self._follower.keep_up()
        is_wanted = self._follower or record.is_joined or record.live.get("is_claiming")
        if is_wanted and not (self._listening and self._listening.is_running):
            work = self._follower.listen() if self._follower else self._connect()
            self._listening = scene.start(work, VISIT)
        has_joined = scene.sheet is self._code_sheet and not is_seat_open(record)
        has_ended = scene.sheet is self._resign_sheet and not record.can_resign
        if scene.sheet and (has_joined or has_ended):
            scene.close_sheet()
        self._tell_of_friend(record)

    def describe(self, view: ActivityView) -> None:
        scene, record, live = self._scene, self._tab.record, view.live
        if record.is_joined or record.is_unseated:
            live = LiveView(address=write_address(record))
            if not scene.activity.hides_game:
                self._describe_game(view, live)
        view.live = live
        self._inbox.add_to(view)

    async def on_go_live(self) -> None:
        """Take a seat in the live game on the board. Both Invite and Join ask for this."""
        await self._connect()
        record, library = self._tab.record, self._library
        if record.is_joined or record.is_unseated or not record.is_live:
            return
        if not record.first.tag:  # A link written by hand has none.
            record.reseat(named(record.first, record.first.name, library.own_tag()))
        invitation = Session(record).invitation
        role, secret = GUEST if invitation else HOST, new_secret(self._seed(), record.key)
        keys = self._keys(signing_key(self._seed(), invitation or secret, role))
        invitation = invitation or invitation_of(secret, keys[1])
        seating.set_keys(record, invitation, role, keys, int(self._scene.host.wire().now()))
        library.save(record)
        self._scene.renew_position()

    async def on_continue_here(self, role: str = "") -> None:
        """Take the seat of a private link, or else ask the friend for the player's seat."""
        await self._connect()
        record, library, now = self._tab.record, self._library, int(self._scene.host.wire().now())
        session = Session(record)
        if record.is_joined or not session.invitation:
            return
        role = role or session.role or (HOST if library.is_own_tag(record.second.tag) else GUEST)
        link = session.private_link and read_own_link(session.private_link)
        signer = link.fields["key"] if link else session.signer
        keys = self._keys(signer or signing_key(self._seed(), session.invitation, role))
        if not keys[1]:
            self._scene.show_problem(DAMAGED)
            return
        seating.claim(record, role, keys, now)
        if link:
            record = seating.move_in(library, record, link, link.to)
        library.save(record)
        self._tab.open(record)
        self._scene.renew_position()
        self._scene.show_message(cards.MOVED_IN if record.is_joined else "")

    def on_cancel_claim(self) -> None:
        if self._tab.record.is_unseated:
            seating.cancel_claim(self._library, self._tab.record)

    def on_answer(self, answer: str, request: str) -> None:
        """Allow or refuse the `request` that the card showed, if it still stands."""
        scene, record, allows = self._scene, self._tab.record, answer == "yes"
        scene.show_message("")
        if request == record.request == SEAT:
            seating.answer_claim(self._library, record, allows)
        elif request == record.request:
            actions.answer_take_back(record, allows)
            if allows:
                scene.announce(say("The move has been taken back."))
                scene.show_message(scene.position.arrival)

    def on_accept(self, answer: str) -> None:
        self._inbox.answer(self._tab.record.id, accepts=answer == "yes")

    def on_take_back(self) -> None:
        record, session = self._tab.record, Session(self._tab.record)
        if actions.can_ask(record, session):
            actions.ask_to_take_back(record)
            self._scene.show_message("")
        elif record.length in session.asked:
            self._scene.refuse(say("You have asked to take this move back already."))

    def on_ask_resign(self, game_id: str = "") -> None:
        if game_id:
            self._scene.ask("resume", game_id)
        record = self._tab.record
        text = say("The game ends, and counts as a win for {name}.", name=words.friend(record))
        stay, resign = Button(say("Cancel"), "close"), Button(say("Resign"), "resign")
        self._resign_sheet = question(say("Resign this game?"), text, stay, resign)
        self._scene.open_sheet(self._resign_sheet)

    def on_resign(self) -> None:
        if self._tab.record.can_resign:
            actions.resign(self._tab.record)
            self._scene.mark_fresh()

    def on_call_off(self) -> None:
        """Decline a rematch from the finished game, or withdraw it from the new one."""
        record = self._tab.record
        earlier = record if record.result else self._library.get(record.follows)
        if not earlier:
            self._scene.refuse(say("That game is no longer here."))
        elif earlier.is_joined:
            actions.call_off_rematch(earlier)
            if not earlier.live["rematch"]:
                self._inbox.put_rematch_aside(earlier)

    def on_show_code(self) -> None:
        self._code_sheet = sheets.invitation_sheet(self._code[1])
        self._scene.open_sheet(self._code_sheet)

    async def on_live_options(self) -> None:
        await self._connect()
        self._scene.open_sheet(sheets.options_sheet(self._scene.host.wire(), self._tab.record))

    def on_private_link(self) -> None:
        host, record = self._scene.host, self._tab.record
        link = host.address() + seating.write_private_link(self._library, record)
        self._scene.open_sheet(sheets.PrivateLinkSheet(link, host.wire().qrCode(link)))

    async def on_copy_private_link(self) -> None:
        sheet = self._scene.sheet
        if isinstance(sheet, sheets.PrivateLinkSheet):
            sheet.note_copied(await self._scene.host.copy(sheet.link) == "copied")

    def _describe_game(self, view: ActivityView, live: LiveView) -> None:
        scene, record, room = self._scene, self._tab.record, self._room(self._tab.record.id)
        card = LiveCard(self._tab.match, room)
        if record.is_joined:
            state = ONLINE if room.was_accepted else CONNECTING
            live.state = state if room.state in (ONLINE, CONNECTING, LIMITED) else "offline"
            live.friend, seen = self._presence(record)
            live.presence = cards.presence(live.friend, seen and scene.host.wire().formatTime(seen))
        if not scene.shows_game:
            card.describe_review(view)
            return
        live.delivery = card.describe(view)
        is_own_turn = not record.result and player_of(record.length) == record.you
        live.awaits_move = record.is_joined and is_own_turn
        if is_seat_open(record):
            live.link = scene.host.address() + write_move_link(record)
            if self._follower and self._code[0] != live.link:
                self._code = live.link, scene.host.wire().qrCode(live.link)
            live.code = "" if scene.position.link not in ("", live.link) else self._code[1]

    def _room(self, game_id: str) -> RoomState:
        room = self._follower and self._follower.room_of(game_id)
        return room or RoomState(SILENT if self._has_failed else CONNECTING)

    def _presence(self, record: Record) -> tuple[str, str]:
        """Return `here` or `away`, and when the friend was last seen. Both are "" if unknown."""
        room = self._room(record.id)
        # A friend who has not come to a rematch yet may be looking at the game before it.
        presence: Presence = (room if room.presence.seen else self._room(record.follows)).presence
        if not (self._follower and presence.seen):
            return "", ""
        is_here = room.state != SILENT and presence.seconds_left(self._follower.now())
        return "here" if is_here else "away", str(presence.seen)

    def _tell_of_friend(self, record: Record) -> None:
        """Tell a screen reader when the friend leaves or comes back."""
        # A friend who accepts a rematch leaves the old game just before they come to this one.
        presence = self._presence(record)[0] if self._room(record.id).presence.seen else ""
        before, self._friend = self._friend, (record.id, presence)
        if before == (record.id, "away") and self._friend[1] == "here":
            self._scene.speak(say("{name} is back.", name=cards.subject(record)))
        elif before == (record.id, "here") and self._friend[1] == "away":
            self._scene.speak(say("{name} is away.", name=cards.subject(record)))

    def _seed(self) -> str:
        if not self._library.settings.seed:
            self._library.change_settings(seed=self._scene.host.wire().newKey())
        return self._library.settings.seed

    def _keys(self, signer: str) -> tuple[str, str]:
        return signer, self._scene.host.wire().publicKey(signer)

    async def _connect(self) -> None:
        """Download and open the wire if necessary, or raise DownloadError."""
        host = self._scene.host
        problem = await host.fetchWire()
        self._has_failed = bool(problem)
        if problem:
            raise DownloadError(problem)
        self._follower = self._follower or Follower(self._scene, host.wire())
