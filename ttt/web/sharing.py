"""Sends the game or the puzzle on the board as a link."""

from typing import TYPE_CHECKING

from pyscript import window
from pyscript.js_modules import host

from ttt.match.link import write_link
from ttt.match.setup import LINK
from ttt.web.scene import Card
from ttt.web.tasks import spawn

if TYPE_CHECKING:
    from ttt.web.app import App


def share(app: "App", _: str) -> None:
    """Offer the share sheet, or else copy, or else show the link as text."""
    scene, notes = app.scene, app.scene.notes
    if scene.puzzle:
        link, fragment = None, scene.puzzle.fragment
    else:
        link = scene.match.link(host.randomKey())
        fragment = write_link(link)
    url = window.location.origin + window.location.pathname + fragment
    by_link = link is not None and link.setup.opponent == LINK
    # Started here and not in the task, because browsers allow it only during the tap.
    sending = host.share(url, "Your move!" if by_link else "")

    async def finish() -> None:
        outcome = await sending
        if outcome == "cancelled":
            return
        app.catch_up()
        if link:
            scene.match.mark_sent(link)
        then = " Send it to your friend, then open the link that comes back." if by_link else ""
        if outcome == "copied":
            notes.card = Card("Link copied." + then, [])
        elif outcome == "unavailable":
            notes.card, notes.link_to_copy = Card("Copy this link." + then, []), url
        app.refresh()
        if notes.link_to_copy:
            app.screen.select_link()

    spawn(finish(), app.report)
