"""Opens the links that arrive, and sends the game or the puzzle on the board as one."""

from typing import TYPE_CHECKING

from ttt import words
from ttt.match import reconcile
from ttt.match.fields import plain_key
from ttt.match.library import Library
from ttt.match.link import is_link, link_from, read_fields, write_link
from ttt.match.match import Match
from ttt.match.record import YOUR_MOVE, Record
from ttt.match.seats import by_link, named
from ttt.rules.marks import other, player_of
from ttt.rules.notation import DIGITS, narrow
from ttt.sentences import joined, say
from ttt.web.model import Button, Card
from ttt.web.scene import Notes, Scene

if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable

    from ttt.web.intents import Handlers, Intent, Work

_GLANCE = 500  # Characters, in which a list of moves has a digit.


class Links:
    def __init__(self, scene: Scene, ask: "Callable[[Intent, str], Work | None]") -> None:
        self._scene, self._tab, self._ask = scene, scene.tab, ask
        self.handlers: Handlers = {
            "link": self._open,
            "paste": self._open_pasted,
            "share": lambda game_id: self._send(game_id, by_copying=False),
            "copy": lambda game_id: self._send(game_id, by_copying=True),
            "go_live": self._go_live,
            "by_link": self._do_without_relays,
        }

    def _open(self, fragment: str, to_study: bool = False) -> "Work | None":
        """Open a game, a study or a puzzle. A bad link changes nothing."""
        scene = self._scene
        try:
            fields = read_fields(fragment)
            if "puzzle" in fields:
                scene.sheet = None
                return self._ask("shared_puzzle", fields["puzzle"])
            if not fields:
                return None
            if (to_study or "study" in fields) and not scene.host.isEmbedded():
                return self._ask("study_link", fragment)
            games = [joined_game(scene.library, fields.get(key, "")) for key in ("game", "after")]
            if any(games) and fields.get("opponent") == "link" and scene.host.hasRelays():
                return self._ask("live_link", fragment)
            match, remark = reconcile.receive(scene.library, link_from(fields))
        except ValueError as error:
            refuse_link(scene, error)
            return None
        show_received(scene, match, remark)
        return None

    def _go_live(self, game_id: str) -> "Work":
        """Invite and Join. Until now, nothing has been fetched for live play."""
        notes = self._scene.notes
        notes.card = Card(say("Getting ready…"), [])

        async def take_seat() -> None:
            try:
                await (self._ask("take_seat", game_id) or self._scene.host.nextTask())
            finally:
                notes.card = None

        return take_seat()

    def _do_without_relays(self, _: str) -> None:
        record = self._tab.match.record
        if not record.is_joined:
            record.second = by_link(record.second)

    def _open_pasted(self, boxes: str) -> "Work | None":
        """A link may come with the message around it. A study's box also names a game."""
        text, _, rules = boxes.partition("\n")
        fragment = text[text.find("#") :] if "#" in text else text
        first_word, _, rest = fragment.partition(" ")
        if "=" not in rest and "moves=" not in first_word.lower().rpartition("&")[2]:
            fragment = first_word or fragment
        if is_link(fragment):
            return self._open(fragment, to_study=bool(rules))
        if rules or ("://" not in text and set(narrow(text[:_GLANCE])) & set(DIGITS)):
            return self._ask("study_moves", boxes)
        self._scene.complain(
            say("There is no game in that text. Paste a whole link, or moves such as b2 a1.")
        )
        return None

    def _send(self, game_id: str, by_copying: bool) -> "Work | None":
        """Offer the share sheet, or else copy. The link shows as text too, whatever happens."""
        scene, notes = self._scene, self._scene.notes
        record = self._tab.held(game_id) if game_id else self._tab.match.record
        games: list[Record] = []
        if not (game_id or scene.shows_game):
            fragment, text, notes.refusal = (
                scene.activity.link,
                "",
                scene.activity.caption().no_link,
            )
            if notes.refusal:
                return None
        elif record is None or (record.awaits == YOUR_MOVE and not record.is_joined):
            notes.card = Card(say("It is your turn: move first, and then send the link."), [])
            return None
        else:
            games = self._games_to_send(record)
            write = scene.live.write_link if scene.live and record.is_joined else write_link
            fragment = write(record, games[1] if games[1:] else None)
            text = _message(record) if games else ""
        url = notes.link = scene.host.address() + fragment
        embed = [] if games or "study=" in fragment else [Button(say("Embed"), "embed")]
        notes.card = Card("", [Button(say("Copy link"), "copy", game_id)] + embed)
        # Started here and not in the task, because browsers allow it only during the tap.
        sending = scene.host.copy(url) if by_copying else scene.host.share(url, text)
        sent = [(game.id, game.first_moves(game.standing)) for game in games]
        return self._finish(sending, notes, sent)

    def _games_to_send(self, record: Record) -> list[Record]:
        """A game by link; and until the friend joins a rematch, the game before it too."""
        library = self._scene.library
        if not record.is_far:
            return []
        record.first = named(record.first, library.settings.name, record.first.tag)
        if not record.live:  # The player has chosen the link over Invite.
            record.second = by_link(record.second)
        library.save(record)
        is_new = record.follows and not record.has_moved(other(record.you))
        earlier = library.get(record.follows) if is_new else None
        return [record, earlier] if earlier and earlier.result else [record]

    async def _finish(
        self, sending: "Awaitable[str]", notes: Notes, sent: list[tuple[str, str]]
    ) -> None:
        outcome = await sending
        if outcome == "cancelled":
            return
        self._scene.catch_up()
        for game_id, moves in sent:
            self._tab.mark_sent(game_id, moves)
        notes.must_copy = outcome == "unavailable"
        if outcome != "shared" and notes.card:
            done = say("Copy this link.") if notes.must_copy else say("Link copied.")
            then = say("Send it to your friend.") if sent else ""
            notes.card = Card(joined(done, then), notes.card.buttons)


def joined_game(library: Library, key: str) -> Record | None:
    """The live game whose key `key` starts with, if the player has a seat in it."""
    records = library.records(plain_key(key)) if plain_key(key) else []
    return next(iter([one for one in records if one.is_joined and one.is_known]), None)


def refuse_link(scene: Scene, error: ValueError) -> None:
    scene.complain(joined(say("That link cannot be opened."), str(error)))


def show_received(scene: Scene, match: Match, remark: str) -> None:
    # Opening it may have changed the game on the board, which must not be saved over that.
    scene.tab.catch_up()
    scene.tab.show(match)
    scene.sheet = None
    scene.play_on()
    scene.notes.card = _card_for(remark, scene)
    if match.record.is_far and match.record.moves != match.record.stored.get("moves", ""):
        scene.note_moment()


def _card_for(remark: str, scene: Scene) -> Card | None:
    if remark == reconcile.OWN:
        return Card(say("That link is your own, so this is your game."), [])
    if remark == reconcile.OLD:
        return Card(say("That link is an old one. This is the game as it stands."), [])
    earlier = scene.library.get(scene.tab.match.record.follows) if remark else None
    if earlier:
        text = joined(words.outcome(earlier), say("This is the rematch."))
        return Card(text, [Button(say("See the ending"), "resume", earlier.id)])
    return None


def _message(record: Record) -> str:
    if record.result:
        return words.result_for_anybody(record)
    if record.is_joined and not record.second.tag:
        return say("Play live with me!")
    is_own_turn = record.is_joined and player_of(record.length) == record.you
    return say("Here is our game.") if is_own_turn else say("Your move!")
