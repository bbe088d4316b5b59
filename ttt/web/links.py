"""Opens the links that arrive, by the address bar or pasted."""

from ttt import words
from ttt.match import reconcile
from ttt.match.fields import plain_key
from ttt.match.library import Library
from ttt.match.link import is_link, link_from, read_fields
from ttt.match.match import Match
from ttt.match.record import Record
from ttt.rules.notation import DIGITS, narrow
from ttt.sentences import joined, say
from ttt.web.model import Button
from ttt.web.scene import Feature, Scene

_GLANCE = 500  # A list of moves has a digit within this many characters.


class Links(Feature):
    def on_link(self, fragment: str, to_study: str = "") -> None:
        """Open a game, a study or a puzzle. A bad link changes nothing."""
        scene, host = self._scene, self._scene.host
        try:
            fields = read_fields(fragment)
            games = [joined_game(self._library, fields.get(key, "")) for key in ("game", "after")]
            if "puzzle" in fields:
                scene.close_sheet()
                scene.ask("shared_puzzle", " ".join(fields["puzzle"].split()))
            elif fields and (to_study or "study" in fields) and not host.isEmbedded():
                scene.ask("study_link", fragment)
            elif any(games) and fields.get("opponent") == "link" and host.hasRelays():
                scene.ask("live_link", fragment)
            elif fields:
                show_received(scene, *reconcile.receive(self._library, link_from(fields)))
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


def joined_game(library: Library, key: str) -> Record | None:
    """The live game whose key `key` starts with, if the player has a seat in it."""
    records = library.records(key=plain_key(key)) if plain_key(key) else []
    return next(iter([one for one in records if one.is_joined and one.is_known]), None)


def refuse_link(scene: Scene, error: ValueError) -> None:
    scene.show_problem(joined(say("That link cannot be opened."), str(error)))


def show_received(scene: Scene, match: Match, remark: str) -> None:
    # Opening it may have changed the game on the board, which must not be saved over that.
    scene.tab.catch_up()
    scene.tab.show(match)
    scene.close_sheet()
    scene.show_game()
    scene.show_message("")
    show_remark(scene, remark)
    if match.record.is_far and match.record.moves != match.record.stored.get("moves", ""):
        scene.mark_fresh()


def show_remark(scene: Scene, remark: str) -> None:
    earlier = scene.library.get(scene.tab.record.follows) if remark else None
    if remark == reconcile.OWN:
        scene.show_message(say("That link is your own, so this is your game."))
    elif remark == reconcile.OLD:
        scene.show_message(say("That link is an old one. This is the game as it stands."))
    elif earlier:
        text = joined(words.outcome(earlier), say("This is the rematch."))
        scene.show_message(text, Button(say("See the ending"), "resume", earlier.id))
