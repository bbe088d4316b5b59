"""Wires the page together. The script in index.html calls `start`."""

from pyscript.js_modules import host

from ttt.web import inputs
from ttt.web.app import App
from ttt.web.saves import Saves
from ttt.web.view.screen import Screen


async def start() -> None:
    """Draw the saved game or the link, take over the taps, and say that the page is ready."""
    app = App(Saves(host), Screen())
    app.begin(inputs.take_fragment(), inputs.take_pending_tap())
    inputs.listen(app)
    # Returning before the page is ready would pass for a fault: see boot.js.
    while app.scene.awaits_puzzle:
        await host.sleep(0.02)
    host.ready()
