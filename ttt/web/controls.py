"""Handle the intents of the board, the top bar and the row of action buttons."""

from ttt import words
from ttt.match.record import PLAYED, VIEWED
from ttt.match.seats import BY_LINK, COMPUTER, HERE, by_link, is_remote, seat_for
from ttt.rules.catalog import rules_named
from ttt.rules.fragment import MAX_LENGTH, is_link
from ttt.rules.notation import square_name
from ttt.rules.position import BLOCKED
from ttt.sentences import say
from ttt.web.activity import ActivityView
from ttt.web.intents import PREPARING
from ttt.web.model import Button
from ttt.web.scene import Feature, Scene


class Controls(Feature):
    """This feature handles ordinary play: moves, aiming, Undo, Redo and starting a game."""

    # If the last Undo did more than take back a move, holding the button down does nothing further.
    _has_brought_back = False
    _rematch_id = ""

    def describe(self, view: ActivityView) -> None:
        """Hide the front door after Rematch. Only New game offers other games and opponents."""
        view.has_door &= self._tab.record.id != self._rematch_id

    def on_play(self, square: str) -> None:
        scene, before = self._scene, self._tab.record
        move = scene.activity.game.landing(square)
        scene.aim_at(None)
        if scene.activity.game.winner() is not None:
            scene.speak(say("The game is over."))
        elif self._needs_study():
            scene.ask("try_move", square_name(move))
        else:
            scene.activity.play(move)
            scene.mark_fresh()
        if self._tab.record is not before and self._tab.record.origin == PLAYED:
            text = say("This is a new game. The one that it branches from is kept in Your games.")
            scene.show_message(text, Button(say("Back to that game"), "resume", before.id))

    def on_tap(self, square: str) -> None:
        """Play the square that was tapped, or only aim at it if the player confirms moves."""
        (self.on_aim if self._library.settings.confirm_moves else self.on_play)(square)

    def on_aim(self, square: str) -> None:
        """Aim at `square`, or play it if the player has aimed at it already."""
        scene, activity = self._scene, self._scene.activity
        move = activity.game.landing(square)
        # A taken square may be a near miss, so the arrows can go on from it.
        may_move = activity.is_players_turn or self._needs_study()
        is_refused = not may_move or activity.game.cues().get(move) == BLOCKED
        if is_refused or scene.position.aimed == move:
            self.on_play(square)
        else:
            scene.aim_at(move)

    def on_nudge(self, down: str, across: str) -> None:
        """Move the aim by a number of rows and columns, stopping at the edge of the board."""
        aimed, game = self._scene.position.aimed, self._scene.activity.game
        if aimed:
            moved = zip(aimed, (int(down), int(across)), (game.rules.rows, game.rules.cols))
            square = [max(0, min(at + by, size - 1)) for at, by, size in moved]
            self._scene.aim_at(game.landing(square))

    def on_undo(self, held: str = "") -> None:
        """Take back an aim, a removal, a move or a new game.

        While the button is `held` down, it takes back only moves.
        """
        scene, match = self._scene, self._tab.match
        if held:
            if not self._has_brought_back and scene.activity.undo():
                scene.announce(say("Undone."))
            return
        self._has_brought_back = True
        if scene.position.aimed:
            scene.aim_at(None)
        elif scene.undo_offer:
            button = scene.undo_offer.buttons[0]
            scene.ask(button.intent, *button.value.split())
        elif scene.shows_game and match.record.is_joined and match.at_end:
            scene.ask("take_back")
        elif scene.activity.undo():
            self._has_brought_back = False
            scene.announce(say("Undone."))
        elif scene.shows_game and self._tab.can_go_back and self._tab.go_back():
            scene.announce(say("Undone."))

    def on_redo(self, held: str = "") -> None:
        if self._scene.activity.redo():
            self._scene.announce(say("Redone."))

    def on_jump(self, count: str) -> None:
        self._scene.activity.look_at(int(count))

    def on_step(self, count: str) -> None:
        activity = self._scene.activity
        activity.look_at(len(activity.game.moves) + int(count))

    def on_practise(self) -> None:
        self._tab.practise(list(self._tab.match.game.moves))

    def on_bring_back(self) -> None:
        if self._tab.record.can_bring_back:
            self._tab.record.bring_back()

    def on_new_game(self, again: str = "") -> None:
        """Start another game. Rematch passes `again`, which hides the front door.

        An embedded board goes back to the position in its link, unless it is showing a game that
        can only be looked at.
        """
        scene, record = self._scene, self._tab.record
        scene.show_game()
        if record.is_far and record.result and not record.is_unseated:
            scene.ask("rematch")
            return
        self._tab.new_game()
        self._rematch_id = again and self._tab.record.id
        start = scene.host.readFragment(MAX_LENGTH) if scene.host.isEmbedded() else ""
        if is_link(start) and record.origin != VIEWED:
            scene.ask("link", start)
        scene.announce(say("New game."))

    def on_rules(self, name: str, opponent: str = "") -> None:
        choose(self._scene, name, opponent)

    def on_opponent(self, word: str) -> None:
        choose(self._scene, opponent=word)

    def on_you(self, mark: str) -> None:
        choose(self._scene, you=mark)

    def on_switch(self, kind: str) -> None:
        """Choose a kind of opponent at the front door.

        If that kind is chosen already, open the sheet of levels, sides and names.
        """
        scene = self._scene
        if kind == opponent_kind(scene):
            scene.ask("open", "players")
        else:
            level, far = self._library.settings.level, "live" if scene.host.hasRelays() else "link"
            choose(scene, opponent={HERE: "human", COMPUTER: level, BY_LINK: far}[kind])

    def on_my_game(self) -> None:
        self._scene.show_game()
        self._tab.back_to_own_game()

    def on_resume(self, game_id: str) -> None:
        self._tab.resume(game_id)
        self._scene.show_game()

    def on_leave(self) -> None:
        self._scene.leave_activity()

    def on_restore(self) -> None:
        self._scene.reverse()

    def on_close(self) -> None:
        self._scene.close_sheet()

    def on_reload(self) -> None:
        self._scene.show_message(PREPARING)  # The new release may take some seconds to arrive.
        self._scene.host.reload()

    def _needs_study(self) -> bool:
        """Say whether a move should open a study, because nobody here plays the side to move."""
        scene, match = self._scene, self._tab.match
        is_idle = not (match.is_players_turn or match.wants_reply or match.winner)
        return is_idle and scene.shows_game and match.can_branch and not scene.host.isEmbedded()


def opponent_kind(scene: Scene) -> str:
    """Return the kind of opponent that the front door's switch shows as chosen."""
    return by_link(seat_for(scene.tab.record.setup[1])).kind


def choose(scene: Scene, rules: str = "", opponent: str = "", you: str = "") -> None:
    """Start a game with other rules, another opponent or another mark.

    Choosing what is already being played leaves that game on the board. The exception is a friend
    far away: choosing that again starts a game with another friend. If the player is looking at an
    earlier position, a new opponent or mark starts practice from there.

    Raises ValueError for unknown rules.
    """
    match, old, game = scene.tab.match, scene.tab.record, scene.activity.game
    rules, second = rules and rules_named(rules).name, seat_for(opponent) if opponent else None
    if second and second.level:
        scene.library.change_settings(level=second.level)
    is_same = all(new in ("", now) for new, now in zip((rules, opponent, you), old.setup))
    is_far = second and is_remote(second)
    may_take_over = not (rules or is_far) and "".join(map("".join, game.board)).strip()
    is_looking_back = scene.shows_game and match.is_looking_back and match.can_branch
    scene.show_game()
    if may_take_over and is_looking_back and not is_same:
        scene.tab.practise(list(game.moves), second, you)
    elif not is_same or old.result or old.origin != PLAYED or is_far:
        scene.tab.start_game(rules, second, you)
        scene.announce(_new_game_sentence(scene))


def _new_game_sentence(scene: Scene) -> str:
    _, opponent, you = scene.tab.record.setup
    game, name = words.title(scene.tab.match.game.rules), words.OPPONENT_NAMES[opponent]
    if opponent == "human":  # Two people share the screen, so neither of them is "you".
        return say("New game: {game}, {opponent}.", game=game, opponent=name)
    return say("New game: {game}, {opponent}. You are {mark}.", game=game, opponent=name, mark=you)
