"""Handle what games by link and live games share: opening links, sending links and the rematch."""

from collections.abc import Awaitable

from ttt import words
from ttt.match.record import Record
from ttt.match.seats import by_link
from ttt.remote import actions, links
from ttt.remote.messages import write_address, write_move_link
from ttt.remote.session import Session, is_seat_open, new_secret
from ttt.rules.fragment import read_fields
from ttt.rules.marks import other, player_of
from ttt.sentences import as_sentence, joined, say
from ttt.web.activity import ActivityView
from ttt.web.links import OWN_LINK, refuse_link, show_received
from ttt.web.model import Button, Card, LiveView
from ttt.web.remote import cards
from ttt.web.remote.inbox import Inbox
from ttt.web.scene import Feature
from ttt.web.sharing import refresh_name, send
from ttt.web.tasks import VISIT


class RemotePlay(Feature):
    """This feature runs a game by link, and a live game until Invite or Join is pressed.

    Until then, the player can still choose to play the live game by link.
    """

    def after_change(self) -> None:
        scene, record = self._scene, self._tab.record
        if record.is_live and not record.is_unseated and not scene.host.hasRelays():
            record.reseat(second=by_link(record.second))
            self._tab.save(self._tab.bookmark)
            scene.show_message(say("There is no live play here, so this goes by link."))

    def describe(self, view: ActivityView) -> None:
        record = self._tab.record
        if record.is_joined or record.is_unseated or not (record.is_far and self._scene.shows_game):
            return
        if record.is_live:
            card = cards.before_joining(record, self._library.is_own_tag(record.second.tag))
            # "Open in browser" must find the invitation, even before Join.
            view.live = LiveView(address=write_address(record) if record.live else "")
        else:
            card = cards.by_link(self._tab.match, self._library)
        view.card = Card(card.text, cards.with_copy(view, card.buttons) + view.card.buttons)

    def on_remote_link(self, fragment: str, *_: str) -> None:
        # Where there are no relays, every game goes by link, and so runs on trust.
        self._open(fragment, agreed="" if self._scene.host.hasRelays() else links.NEWS)

    def on_by_link(self) -> None:
        record = self._tab.record
        if not (record.is_joined or record.is_unseated):
            record.reseat(second=by_link(record.second))
            self._scene.announce(as_sentence(words.OPPONENT_NAMES["link"]))

    def on_send(self, game_id: str, how: str) -> None:
        """Send the friend the link with which they play on. `how` is `share` or `copy`."""
        record = self._tab.held(game_id)
        if record:
            self._send(record, how, is_to_watch=False)

    def on_share_by_link(self, how: str) -> None:
        """Share a link that gives nobody a seat. The friend's browser still takes its moves."""
        self._send(self._tab.record, how, is_to_watch=True)

    def on_rematch(self) -> None:
        """Start a rematch. From an older game of a series, go on to the series' latest game."""
        record = self._tab.record
        while record.result and not record.is_unseated:
            earlier, record = record, actions.rematch(self._library, record)
            self._library.save(earlier)
        if record.is_joined:
            self._library.save(record)
        self._tab.open(record)
        self._scene.announce(say("New game."))

    def _open(self, fragment: str, agreed: str) -> None:
        """Open a remote game's link. `agreed` names a change that needs no further consent."""
        scene, inbox, fields = self._scene, self._scene.feature(Inbox), read_fields(fragment)
        before = self._library.records(key=fields["game"]) if fields.get("game") else []
        try:
            match, remark = links.open_link(self._library, fragment, agreed)
        except ValueError as error:
            refuse_link(scene, error)
            return
        record = match.record
        show_received(scene, match)
        was = next(iter([one for one in before if one.id == record.id]), record.blank())
        if record.is_joined or (record.is_far and record.moves != was.moves):
            inbox.show_news(record, was)
        earlier = self._library.get(record.follows)
        if remark in (links.NEWS, links.FORK):
            card = cards.fork(record) if remark == links.FORK else cards.unsigned(record, fields)
            inbox.ask(record.id, card, lambda: self._open(fragment, remark))
        elif remark == links.OWN:
            scene.show_message(OWN_LINK)
        elif remark == links.OLD:
            scene.show_message(say("That link is an old one. This is the game as it stands."))
        elif remark == links.BRINGS_ENDING and earlier:
            text = joined(words.outcome(earlier), say("This is the rematch."))
            scene.show_message(text, Button(say("See the ending"), "resume", earlier.id))
        seed, secret = self._library.settings.seed, Session(record).secret
        is_own_invitation = record.is_live and seed and secret == new_secret(seed, record.key)
        if is_own_invitation and not record.live.get("role") and scene.host.hasRelays():
            scene.ask("continue_here")  # The host has removed the game, and gets it back.

    def _send(self, record: Record, how: str, is_to_watch: bool) -> None:
        scene, library = self._scene, self._library
        refresh_name(library, record)
        if not record.live:  # The player has chosen the link over Invite.
            record.reseat(second=by_link(record.second))
        library.save(record)
        # Until the friend has moved in a rematch, they may not have seen the last ending.
        earlier = None if record.has_moved(other(record.you)) else library.get(record.follows)
        earlier = earlier if earlier and earlier.result else None
        fragment = write_move_link(record, earlier, watch=int(is_to_watch))
        if is_to_watch:
            advice, copy = say("Others can only watch."), Button(say("Copy link"), "copy")
        else:
            advice, copy = say("Send it to your friend."), cards.copy_button(record)
        sending = send(
            scene, fragment, None if how == "copy" else _greeting(record), advice, [copy]
        )
        sent = [
            (game.id, game.first_moves(game.standing_moves)) for game in (record, earlier) if game
        ]
        scene.start(self._mark_sent(sending, sent), VISIT)

    async def _mark_sent(self, sending: Awaitable[str], sent: list[tuple[str, str]]) -> None:
        if await sending != "cancelled":
            for game_id, moves in sent:
                self._tab.mark_sent(game_id, moves)


def _greeting(record: Record) -> str:
    """Return the words that go with a link in a chat."""
    if record.result:
        return words.result_for_anybody(record)
    if is_seat_open(record):
        return say("Play live with me!")
    is_own_turn = player_of(record.standing_moves) == record.you
    return say("Here is our game.") if is_own_turn else say("Your move!")
