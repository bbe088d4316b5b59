"""Show and announce a friend's news, whether a relay or a link has brought it."""

from ttt.match.record import REMATCH, YOUR_MOVE, Record
from ttt.remote import actions
from ttt.remote.links import summary
from ttt.remote.messages import Message
from ttt.remote.receive import receive
from ttt.remote.session import Session
from ttt.sentences import say
from ttt.web.activity import ActivityView
from ttt.web.model import Button, Card, Offer
from ttt.web.remote.cards import fork, subject
from ttt.web.scene import Action, Feature, Scene


class Inbox(Feature):
    """The inbox holds the news and questions of this visit that still wait for the player."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._unseen: list[str] = []  # These games got news while they were not on the board.
        self._questions: dict[str, tuple[Card, Action]] = {}  # These wait for consent, by game id.
        self._forked: set[str] = set()  # These games have a question about a fork from a relay.

    def after_change(self) -> None:
        record = self._tab.record
        if self._scene.shows_game:
            self._forget(record.id)
        if record.is_called_off:  # Another tab has heard of it first.
            self._leave_rematch(self._library.get(record.follows))

    def ask(self, game_id: str, card: Card, accept: Action) -> None:
        """Show `card` with that game, until the player answers or the game moves on."""
        self._questions[game_id] = card, accept

    def ask_about_fork(self, record: Record, message: Message, author: str) -> None:
        """Ask whether to adopt the friend's copy, which does not follow from `record`."""

        def adopt() -> None:
            receive(self._tab.record, message, author, settles_fork=True)

        self._forked.add(record.id)
        self.ask(record.id, fork(record), adopt)

    def drop_fork(self, game_id: str) -> None:
        """Withdraw any question about a fork, because the two copies agree again."""
        if game_id in self._forked:
            self.answer(game_id, accepts=False)

    def answer(self, game_id: str, accepts: bool) -> None:
        question = self._questions.pop(game_id, None)
        self._forked.discard(game_id)
        if question and accepts:
            question[1]()

    def add_to(self, view: ActivityView) -> None:
        """Add any question to `view`, and a button that leads to another game with news."""
        question = self._scene.shows_game and self._questions.get(self._tab.record.id)
        if question:
            view.pinned, view.card = question[0].text, Card("", question[0].buttons)
            view.live.delivery = ""
        unseen = list(filter(None, map(self._tab.held, self._unseen)))
        for record in unseen[-1:]:
            name = record.second.name
            label = say("News from {name}", name=name) if name else say("News in another game")
            view.offer = Offer("", Button(label, "resume", record.id))
        view.live.awaits_move |= YOUR_MOVE in [record.awaits for record in unseen]

    def show_news(self, record: Record, before: Record) -> None:
        """Tell the player what has changed in `record`. `before` is a copy from before the news."""
        scene, now, was = self._scene, Session(record), Session(before)
        has_moved = (record.moves, record.result) != (before.moves, before.result)
        if has_moved and record.id not in self._forked:  # A link's question is out of date.
            self.answer(record.id, accepts=False)
        if now.called_off > was.called_off and not now.rematch:
            self.put_rematch_aside(record, is_wanted=was.rematch and now.friend_rematch)
            now = Session(record)
        if now.rematch and (was.rematch, was.friend_rematch) != (True, now.friend_rematch):
            self._go_on_to_rematch(record)
        if summary(record) == summary(before):
            return
        if record.id != self._tab.record.id or not scene.shows_game:
            self._note_elsewhere(record, before)
            return
        scene.show_message("")  # A message about a link would hide the news.
        if now.take_backs > was.take_backs:
            is_own = before.length in was.asked or before.length - 1 in was.asked
            own = say("Your move has been taken back.")
            scene.announce(own if is_own else say("The move has been taken back."))
            scene.show_message(scene.position.arrival)
        elif has_moved and not record.is_unseated:
            scene.mark_fresh()
        elif was.rematch and not (now.rematch or record.request):
            scene.show_message(say("{name} does not want a rematch now.", name=subject(record)))

    def put_rematch_aside(self, earlier: Record, is_wanted: bool = False) -> None:
        """Put aside the rematch of `earlier`, which has been called off.

        `is_wanted` says that both players have since asked for it again.
        """
        found = actions.held_rematch(self._library, earlier)
        held = found and self._tab.held(found.id)
        if held:
            actions.put_rematch_aside(self._library, earlier, held, is_wanted)
            self._library.save(held)
        self._library.save(earlier)
        if self._tab.record.is_called_off:
            self._leave_rematch(earlier)

    def _leave_rematch(self, earlier: Record | None) -> None:
        self._tab.open(earlier) if earlier else self._tab.start_game()

    def _go_on_to_rematch(self, earlier: Record) -> None:
        """Create a rematch that the player has asked for, if this browser does not hold it.

        The player may have asked on another device, or may have removed the game here.
        """
        held = actions.held_rematch(self._library, earlier)
        if earlier.is_joined and earlier.result and (not held or held.is_called_off):
            following = actions.rematch(self._library, earlier)
            self._library.save(following)
            if earlier.id == self._tab.record.id and self._scene.shows_game:
                self._tab.open(following)

    def _note_elsewhere(self, record: Record, before: Record) -> None:
        """Note news in a game that is not on the board."""
        is_over = before.request == REMATCH or Session(record).rematch
        if is_over and not record.request:  # Nothing in that game needs an answer.
            self._forget(record.id)
        elif record.id not in self._unseen:
            self._unseen.append(record.id)
            self._scene.speak(say("Another live game has news."))

    def _forget(self, game_id: str) -> None:
        self._unseen = [one for one in self._unseen if one != game_id]
