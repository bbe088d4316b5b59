"""Handle Share, which sends what is on the board as a link for somebody to look at."""

from collections.abc import Awaitable

from ttt import words
from ttt.match.library import Library
from ttt.match.link import write_link
from ttt.match.record import Record
from ttt.rules.marks import other
from ttt.sentences import joined, say
from ttt.web.model import Button
from ttt.web.scene import Feature, Scene
from ttt.web.tasks import POSITION


class Sharing(Feature):
    def on_share(self) -> None:
        self._share(by_copying=False)

    def on_copy(self) -> None:
        self._share(by_copying=True)

    def _share(self, by_copying: bool) -> None:
        scene, record = self._scene, self._tab.record
        is_remote = scene.shows_game and record.is_far
        is_answered = record.second.tag or record.has_moved(other(record.you))
        has_invitation = record.is_live and record.live
        if is_remote and is_answered and not has_invitation:
            scene.ask("share_by_link", "copy" if by_copying else "share")
            return
        if is_remote:
            refresh_name(self._library, record)
        if not scene.shows_game:
            scene.refuse(scene.activity.view().no_link)
            if scene.position.refusal:
                return
        fragment = write_link(record) if scene.shows_game else scene.activity.link
        buttons = [Button(say("Copy link"), "copy")]
        if not (is_remote or "study=" in fragment):
            buttons.append(Button(say("Embed"), "embed"))
        text = words.result_for_anybody(record) if is_remote and record.result else ""
        advice = say("It is only for watching.") if is_remote else ""
        send(scene, fragment, None if by_copying else text, advice, buttons)


def refresh_name(library: Library, record: Record) -> None:
    """Update the player's name in `record`, so that no link carries an old name."""
    if not record.is_joined:  # A live game follows the name by itself.
        record.rename_player(library.settings.people.get(record.player, record.first.name))


def send(
    scene: Scene, fragment: str, text: str | None, advice: str, buttons: list[Button]
) -> Awaitable[str]:
    """Pass the link and `text` to the browser's share sheet, or copy the link if `text` is None.

    The link also shows beside the board, with `advice` and `buttons`. Awaiting the result gives
    `shared`, `copied`, `cancelled` or `unavailable`.
    """
    url = scene.host.address() + fragment
    scene.show_message(advice, *buttons, link=url)
    # It starts here and not in a task, because browsers allow it only during the tap.
    sending = scene.host.copy(url) if text is None else scene.host.share(url, text)

    async def report() -> None:
        outcome = await sending
        if outcome in ("copied", "unavailable") and scene.position.link == url:
            failed = outcome == "unavailable"
            news = say("Copy this link.") if failed else say("Link copied.")
            scene.show_message(joined(news, advice), *buttons, link=url, select=failed)

    scene.start(report(), POSITION)
    return sending
