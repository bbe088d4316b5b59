"""Run ordinary play on the tab's game: the player's own, a practice game or somebody else's."""

from ttt import words
from ttt.match.record import PLAYED, PRACTICE, VIEWED, Record
from ttt.match.seats import COMPUTER, HERE
from ttt.match.tab import Tab
from ttt.rules.marks import DRAW, O, X, other
from ttt.rules.moves import Move
from ttt.rules.state import GameState
from ttt.sentences import say
from ttt.web.activity import PLAY, ActivityView, Listener
from ttt.web.model import (
    DETAIL,
    DRAWN,
    LOST,
    ON_TURN,
    STANDING,
    WON,
    Button,
    Card,
    History,
    LiveView,
    Scoreline,
    Side,
)

_NAMES = {PRACTICE: say("Practice"), VIEWED: say("Viewing")}


def rematch_button(main: bool = True) -> Button:
    return Button(say("Rematch"), "new_game", "again", main=main).pictured("again")


def mood_of(mark: str, game: GameState, winner: str | None) -> str:
    """Return the mood of the seat that plays `mark`: ON_TURN, WON, LOST, DRAWN or ""."""
    if winner is None or not mark:
        return ON_TURN if mark == game.current_player else ""
    return {mark: WON, DRAW: DRAWN}.get(winner, LOST)


def scoreline(tab: Tab, game: GameState, winner: str | None) -> Scoreline:
    """Return the two seats' cards. Beside somebody else's game, they show the player's score."""
    library, record = tab.library, tab.record
    marks = (record.you, other(record.you))
    if record.origin == VIEWED:
        record, marks = library.seat_players(record.blank()), ("", "")
    won, lost, drawn = library.score(record)
    (first, second), level = words.player_names(record), record.second.level
    second = words.OPPONENT_NAMES[level] if level else second
    moods = [mood_of(mark, game, winner) for mark in marks]
    own = Side(first, marks[0], won, moods[0], "")
    return Scoreline(own, Side(second, marks[1], lost, moods[1], level), drawn)


class Play(Listener):
    """This activity plays the tab's game. It has the board whenever no other activity does."""

    kind, hides_game, link, bookmark = PLAY, False, "", ""

    def __init__(self, tab: Tab) -> None:
        self._tab = tab
        # This is the id of the game in which the player has looked back. Its list of moves stays
        # visible, even on return to the last move.
        self._looked_through = ""

    @property
    def game(self) -> GameState:
        return self._tab.match.game

    @property
    def is_players_turn(self) -> bool:
        return self._tab.match.is_players_turn

    def play(self, move: Move) -> None:
        self._tab.play(move)

    def undo(self) -> bool:
        return self._tab.match.undo()

    def redo(self) -> bool:
        return self._tab.match.redo()

    def look_at(self, count: int) -> None:
        self._tab.match.look_at(count)

    def at_new_position(self) -> None:
        if self._tab.match.is_looking_back:
            self._looked_through = self._tab.record.id

    def view(self) -> ActivityView:
        match, record = self._tab.match, self._tab.record
        name = _NAMES.get(record.origin) or words.OPPONENT_NAMES[record.setup[1]]
        view = ActivityView(name, scoreline(self._tab, match.game, match.winner))
        view.detail, view.headline, view.card = self._detail(), self._headline(), self._card()
        is_settled = match.is_begun or record.live or record.follows or record.origin != PLAYED
        view.has_door = not is_settled
        view.history = History(match.line, record.shown)
        view.can_undo = match.can_undo or self._tab.can_go_back
        view.names_squares = record.id == self._looked_through
        if record.is_live and record.live:  # Live play fills in the rest, once it has arrived.
            view.live = LiveView("connecting" if record.is_joined else "", address=None)
        if record.is_live and not record.result:
            view.no_hint = say("In a live game, hints wait for the end.")
        if record.can_bring_back:
            label = say("Bring the finished game back")
            view.card = Card(view.card.text, view.card.buttons + [Button(label, "bring_back")])
        if match.winner:
            view.by_resigning = "" if match.game.winner() else match.winner
            mood = mood_of(record.you, match.game, match.winner)
            is_alone = record.setup[1] != "human"
            view.outcome = mood if is_alone or mood == DRAWN else WON
        if record.origin == PRACTICE:
            view.pinned = say("This is practice: it does not count.")
        elif record.origin == VIEWED:
            view.pinned = _whose(record)
        return view

    def _headline(self) -> str:
        """Choose the part of the status to show, if any.

        A lit seat already says whose turn it is, so words are mostly for the end of a game and for
        looking back.
        """
        match, record = self._tab.match, self._tab.record
        if record.origin != PLAYED:  # No card is lit for somebody else's game.
            return STANDING if match.winner or record.origin == VIEWED else ""
        if match.winner:
            return DETAIL if match.winner != DRAW and self._detail() else STANDING
        return DETAIL if match.is_looking_back else ""

    def _detail(self) -> str:
        match, record = self._tab.match, self._tab.record
        if record.origin == VIEWED:
            return say("Not your game")
        if record.origin == PRACTICE:
            return say("Practice: thinking…") if match.wants_reply else say("Practice")
        if match.winner == DRAW:
            return say("Well matched!")
        if match.is_looking_back:
            if not record.shown:
                return say("at the start")
            return say("after move {shown} of {count}", shown=record.shown, count=len(match.line))
        return self._whose_turn()

    def _whose_turn(self) -> str:
        """Return the words that say whose turn it is, or who has won."""
        match, record = self._tab.match, self._tab.record
        winner = match.winner
        if record.second.kind == HERE:
            is_plain = record.you == X and not (record.first.name or record.second.name)
            if is_plain and not self._tab.library.settings.take_turns:
                return ""
            name = words.player_names(record)[(winner or match.game.current_player) != record.you]
            return say("{name} wins!", name=name) if winner else name
        if winner is not None:
            return say("You win!") if winner == record.you else say("Not this time")
        if match.game.current_player == record.you:
            return say("Your turn")
        if record.second.kind == COMPUTER:
            return say("Thinking…")
        name = record.second.name
        return say("{name}’s turn", name=name) if name else say("Your friend’s turn")

    def _card(self) -> Card:
        match, record = self._tab.match, self._tab.record
        review = [Button(say("Review"), "review")] if record.result else []
        if record.origin != PLAYED:
            is_stuck = not (record.result or match.is_players_turn or match.wants_reply)
            go_on = [Button(say("Practise from here"), "practise")]
            back = [Button(say("Back to my game"), "my_game")]
            if record.study:
                is_review = record.study.split()[1:2] == ["review"]
                label = say("Back to the review") if is_review else say("Back to the study")
                back.insert(0, Button(label, "resume_review", record.study))
            return Card("", (go_on if is_stuck and record.origin == VIEWED else review) + back)
        if record.is_far:
            return Card("", review)  # The features in remote/ add the rest.
        ending = [rematch_button()] + review if review else []
        if record.result and record.undone:
            return Card(say("The result stands unless you play a different move."), ending)
        if record.result and match.is_looking_back:
            return Card(say("A move from here starts a practice copy."), ending)
        if match.is_looking_back:
            text = say("A move from here starts a new game.") if match.is_players_turn else ""
            return Card(text, [Button(say("Study"), "study")])
        return Card("", ending)


def _whose(record: Record) -> str:
    """Return the sentence that explains a game which the player can only look at."""
    if record.live:
        return say("Somebody else joined this game first. Ask for an invitation of your own.")
    x, o = [record.seat_of(mark).name or words.level_name(record, mark) for mark in (X, O)]
    if not (record.first.name or record.second.name):
        return say("This is somebody else’s game. It does not count.")
    return say(
        "This is somebody else’s game, {x} against {o}. It does not count.", x=x or X, o=o or O
    )
