"""Opens the links that arrive, and sends the game or the puzzle on the board as one."""

from typing import TYPE_CHECKING

from ttt import words
from ttt.match import reconcile
from ttt.match.link import is_link, link_from, read_fields, write_link
from ttt.match.record import YOUR_MOVE, Record
from ttt.match.seats import named
from ttt.rules.marks import other
from ttt.rules.notation import read_moves, write_moves
from ttt.sentences import joined, say
from ttt.web.model import Button, Card
from ttt.web.scene import Notes, Scene

if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable

    from ttt.web.intents import Handlers, Intent, Work


class Links:
    def __init__(self, scene: Scene, ask: "Callable[[Intent, str], Work | None]") -> None:
        self._scene, self._tab, self._ask = scene, scene.tab, ask
        self.handlers: Handlers = {
            "link": self._open,
            "paste": self._open_pasted,
            "share": lambda game_id: self._send(game_id, by_copying=False),
            "copy": lambda game_id: self._send(game_id, by_copying=True),
        }

    def _open(self, fragment: str) -> "Work | None":
        """Open a game or a puzzle. A bad link changes nothing."""
        scene = self._scene
        try:
            fields = read_fields(fragment)
            if "puzzle" in fields:
                moves = write_moves(read_moves(fields["puzzle"]))
                scene.sheet = None
                return self._ask("shared_puzzle", moves)
            if not fields:
                return None
            match, remark = reconcile.receive(scene.library, link_from(fields))
        except ValueError as error:
            scene.complain(joined(say("That link cannot be opened."), str(error)))
            return None
        # Opening it may have changed the game on the board, which must not be saved over that.
        self._tab.catch_up()
        self._tab.show(match)
        scene.sheet = None
        scene.play_on()
        scene.notes.card = self._card_for(remark)
        if match.record.is_by_link and match.record.moves != match.record.stored.get("moves", ""):
            scene.note_moment()
        return None

    def _card_for(self, remark: str) -> Card | None:
        if remark == reconcile.OWN:
            return Card(say("That link is your own, so this is your game."), [])
        if remark == reconcile.OLD:
            return Card(say("That link is an old one. This is the game as it stands."), [])
        earlier = self._scene.library.get(self._tab.match.record.follows) if remark else None
        if earlier:
            text = joined(words.outcome(earlier), say("This is the rematch."))
            return Card(text, [Button(say("See the ending"), "resume", earlier.id)])
        return None

    def _open_pasted(self, text: str) -> "Work | None":
        """A link may come with the message around it."""
        fragment = text[text.find("#") :] if "#" in text else text
        first_word, _, rest = fragment.partition(" ")
        if "=" not in rest and "moves=" not in first_word.lower().rpartition("&")[2]:
            fragment = first_word or fragment
        if is_link(fragment):
            return self._open(fragment)
        self._scene.complain(say("There is no game in that text. Paste the whole link."))
        return None

    def _send(self, game_id: str, by_copying: bool) -> "Work | None":
        """Offer the share sheet, or else copy. The link shows as text too, whatever happens."""
        scene, notes = self._scene, self._scene.notes
        record = self._tab.held(game_id) if game_id else self._tab.match.record
        games: list[Record] = []
        if not (game_id or scene.shows_game):
            fragment, text = scene.activity.link, ""
        elif record is None or record.awaits == YOUR_MOVE:
            notes.card = Card(say("It is your turn: move first, and then send the link."), [])
            return None
        else:
            games = self._games_to_send(record)
            fragment = write_link(record, games[1] if games[1:] else None)
            text = _message(record) if games else ""
        url = notes.link = scene.host.address() + fragment
        embed = [] if games else [Button(say("Embed"), "embed")]
        notes.card = Card("", [Button(say("Copy link"), "copy", game_id)] + embed)
        # Started here and not in the task, because browsers allow it only during the tap.
        sending = scene.host.copy(url) if by_copying else scene.host.share(url, text)
        sent = [(game.id, game.first_moves(game.standing)) for game in games]
        return self._finish(sending, notes, sent)

    def _games_to_send(self, record: Record) -> list[Record]:
        """A game by link; and until the friend joins a rematch, the game before it too."""
        library = self._scene.library
        if not record.is_by_link:
            return []
        record.first = named(record.first, library.settings.name, record.first.tag)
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


def _message(record: Record) -> str:
    return words.result_for_anybody(record) if record.result else say("Your move!")
