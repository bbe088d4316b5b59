"""Sends the board as a link, and says what is to be sent in a game with a friend far away."""

from collections.abc import Awaitable, Callable

from ttt import words
from ttt.match.link import write_link
from ttt.match.record import UNSENT, YOUR_MOVE, Record
from ttt.match.seats import by_link
from ttt.match.tab import Tab
from ttt.rules.marks import other, player_of
from ttt.sentences import joined, say
from ttt.web.activity import ActivityView
from ttt.web.model import Button, Card, LiveView
from ttt.web.scene import Feature
from ttt.web.tasks import POSITION, VISIT


class Sharing(Feature):
    """Until Invite or Join is pressed, a live game is one that can still go by link."""

    write_live_link: Callable[[Record, Record | None], str] | None = None

    def follow_live_play(self, write: Callable[[Record, Record | None], str]) -> None:
        """Live play has arrived, and writes the links of its own games from now on."""
        self.write_live_link = write

    def on_share(self, game_id: str = "") -> None:
        self._send(game_id, by_copying=False)

    def on_copy(self, game_id: str = "") -> None:
        self._send(game_id, by_copying=True)

    def on_by_link(self) -> None:
        if not self._tab.record.is_joined:
            self._tab.record.reseat(second=by_link(self._tab.record.second))

    def after_change(self) -> None:
        scene, record = self._scene, self._tab.record
        if record.is_live and not scene.host.hasRelays():
            record.reseat(second=by_link(record.second))
            self._tab.save(self._tab.bookmark)
            scene.show_message(say("There is no live play here, so this goes by link."))

    def describe(self, view: ActivityView) -> None:
        record = self._tab.record
        if record.is_joined and not self._scene.activity.hides_game:
            view.live = LiveView("connecting", "", "", "", False)  # Live play fills in the rest.
        elif record.is_far and self._scene.shows_game:
            text, buttons = _before_joining(record) if record.is_live else _by_link(self._tab)
            view.card = Card(text, buttons + view.card.buttons)

    def _send(self, game_id: str, by_copying: bool) -> None:
        """Offer the share sheet, or else copy. The link shows as text too, whatever happens."""
        scene, games = self._scene, []
        record = self._tab.held(game_id) if game_id else self._tab.record
        if not (game_id or scene.shows_game):
            fragment, text = scene.activity.link, ""
            scene.refuse(scene.activity.view().no_link)
            if scene.position.refusal:
                return
        elif record is None or (record.awaits == YOUR_MOVE and not record.is_joined):
            scene.show_message(say("It is your turn: move first, and then send the link."))
            return
        else:
            games = self._games_to_send(record)
            write = (record.is_joined and self.write_live_link) or write_link
            fragment = write(record, games[1] if games[1:] else None)
            text = _message(record) if games else ""
        url = scene.host.address() + fragment
        embed = [] if games or "study=" in fragment else [Button(say("Embed"), "embed")]
        buttons = [Button(say("Copy link"), "copy", game_id)] + embed
        scene.show_message("", *buttons, link=url)
        # It starts here and not in a task, because browsers allow it only during the tap.
        sending = scene.host.copy(url) if by_copying else scene.host.share(url, text)
        sent = [(game.id, game.first_moves(game.standing)) for game in games]
        scene.start(self._mark_sent(sending, sent), VISIT)
        scene.start(self._report(sending, say("Send it to your friend.") * bool(sent)), POSITION)

    def _games_to_send(self, record: Record) -> list[Record]:
        """A game by link; and until the friend joins a rematch, the game before it too."""
        if not record.is_far:
            return []
        record.rename_player(self._library.settings.people.get(record.player, record.first.name))
        if not record.live:  # The player has chosen the link over Invite.
            record.reseat(second=by_link(record.second))
        self._library.save(record)
        is_new = record.follows and not record.has_moved(other(record.you))
        earlier = self._library.get(record.follows) if is_new else None
        return [record, earlier] if earlier and earlier.result else [record]

    async def _mark_sent(self, sending: Awaitable[str], sent: list[tuple[str, str]]) -> None:
        if await sending != "cancelled":
            for game_id, moves in sent:
                self._tab.mark_sent(game_id, moves)

    async def _report(self, sending: Awaitable[str], advice: str) -> None:
        outcome, position = await sending, self._scene.position
        if outcome in ("copied", "unavailable") and position.message and position.link:
            failed, buttons = outcome == "unavailable", position.message.buttons
            text = joined(say("Copy this link.") if failed else say("Link copied."), advice)
            self._scene.show_message(text, *buttons, link=position.link, select=failed)


def send_buttons(record: Record, main: bool = True) -> list[Button]:
    return [
        Button(say("Send link"), "share", record.id, main=main),
        Button(say("Copy link"), "copy", record.id),
    ]


def name_button(record: Record) -> list[Button]:
    """At the start of a game, for a player who has no name."""
    is_wanted = record.length < 2 and not record.first.name
    return [Button(say("Add your name"), "open", "names")] if is_wanted else []


def _message(record: Record) -> str:
    if record.result:
        return words.result_for_anybody(record)
    if record.is_joined and not record.second.tag:
        return say("Play live with me!")
    is_own_turn = record.is_joined and player_of(record.length) == record.you
    return say("Here is our game.") if is_own_turn else say("Your move!")


def _before_joining(record: Record) -> Card:
    text = say("Relays run by others will see your internet address, but not the game.")
    others = name_button(record) + [Button(say("By link"), "by_link")]
    if not record.live:
        others = send_buttons(record, main=False) if record.awaits == UNSENT else others
        invite = Button(say("Invite"), "go_live", main=True)
        return Card(joined(say("Play a friend live."), text), [invite] + others)
    name = record.second.name
    opening = say("{name} invites you to play live.", name=name or say("A friend"))
    join = Button(say("Join"), "go_live", main=True)
    return Card(joined(opening, text), [join] + others)


def _by_link(tab: Tab) -> Card:
    match, record = tab.match, tab.record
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
    earlier = tab.library.get(tab.record.follows)
    if earlier and earlier.awaits:
        return say("A rematch. The last ending is not sent yet, and goes with it.")
    return say("A rematch.")
