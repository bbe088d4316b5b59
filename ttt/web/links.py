"""Open a link that has come through the address bar or has been pasted."""

from ttt.match.link import link_from
from ttt.match.match import Match
from ttt.match.shared import open_shared
from ttt.rules.fragment import read_fields
from ttt.sentences import joined, say
from ttt.web.scene import Feature, Scene

OWN_LINK = say("That link is your own, so this is your game.")


class Links(Feature):
    def on_link(self, fragment: str) -> None:
        """Open a game, a study or a puzzle. A bad link changes nothing."""
        scene, host = self._scene, self._scene.host
        try:
            fields = read_fields(fragment)
            if "puzzle" in fields:
                scene.close_sheet()
                scene.ask("shared_puzzle", " ".join(fields["puzzle"].split()))
            elif "study" in fields and not host.isEmbedded():
                scene.ask("study_link", fragment)
            elif fields:
                self._open_game(fields, fragment)
        except ValueError as error:
            refuse_link(scene, error)

    def _open_game(self, fields: dict[str, str], fragment: str) -> None:
        """Open the game that a link describes, or raise ValueError."""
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
        if is_own and not match.record.is_far:  # A friend's link for watching looks the same.
            scene.show_message(OWN_LINK)


def refuse_link(scene: Scene, error: ValueError) -> None:
    scene.show_problem(joined(say("That link cannot be opened."), str(error)))


def show_received(scene: Scene, match: Match) -> None:
    """Put a game that a link has brought on the board, in place of any sheet or activity."""
    # Opening the link may have changed the stored game, and the tab must not save its old copy over
    # that.
    scene.tab.catch_up()
    scene.tab.show(match)
    scene.close_sheet()
    scene.show_game()
    scene.show_message("")
