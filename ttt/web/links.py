"""Opens the links that arrive, by the address bar or pasted."""

from ttt.match.link import link_from
from ttt.match.match import Match
from ttt.match.shared import open_shared
from ttt.rules.fragment import is_link, read_fields
from ttt.rules.notation import DIGITS, narrow
from ttt.sentences import joined, say
from ttt.web.scene import Feature, Scene

OWN_LINK = say("That link is your own, so this is your game.")
_GLANCE = 500  # A list of moves has a digit within this many characters.


class Links(Feature):
    def on_link(self, fragment: str, to_study: str = "") -> None:
        """Open a game, a study or a puzzle. A bad link changes nothing."""
        scene, host = self._scene, self._scene.host
        try:
            fields = read_fields(fragment)
            if "puzzle" in fields:
                scene.close_sheet()
                scene.ask("shared_puzzle", " ".join(fields["puzzle"].split()))
            elif fields and (to_study or "study" in fields) and not host.isEmbedded():
                scene.ask("study_link", fragment)
            elif fields:
                self._open_game(fields, fragment)
        except ValueError as error:
            refuse_link(scene, error)

    def on_paste(self, text: str, rules: str = "") -> None:
        """A link may come with the message around it. A study's box also names a game."""
        fragment = text[text.find("#") :] if "#" in text else text
        first_word, _, rest = fragment.partition(" ")
        if "=" not in rest and "moves=" not in first_word.lower().rpartition("&")[2]:
            fragment = first_word or fragment
        if is_link(fragment):
            self.on_link(fragment, to_study=rules)
        elif rules or ("://" not in text and set(narrow(text[:_GLANCE])) & set(DIGITS)):
            self._scene.ask("study_moves", text, rules or self._scene.activity.game.rules.name)
        else:
            self._scene.show_problem(
                say("There is no game in that text. Paste a whole link, or moves such as b2 a1.")
            )

    def _open_game(self, fields: dict[str, str], fragment: str) -> None:
        """Raises ValueError."""
        scene, match = self._scene, link_from(fields)
        if "seat" in fields:  # With no relays, a live game's address can only be looked at.
            is_remote = scene.host.hasRelays()
        else:  # A link with none of these keys only chooses the opponent.
            is_remote = match.record.is_far and any(map(fields.get, ("game", "moves", "after")))
        if is_remote:
            scene.ask("remote_link", fragment)
            return
        match, is_own = open_shared(self._library, match)
        show_received(scene, match)
        if is_own and not match.record.is_far:  # A friend's link to watch it would look the same.
            scene.show_message(OWN_LINK)


def refuse_link(scene: Scene, error: ValueError) -> None:
    scene.show_problem(joined(say("That link cannot be opened."), str(error)))


def show_received(scene: Scene, match: Match) -> None:
    # Opening it may have changed the game on the board, which must not be saved over that.
    scene.tab.catch_up()
    scene.tab.show(match)
    scene.close_sheet()
    scene.show_game()
    scene.show_message("")
