"""Wires the page together."""

import ttt_host as host

from ttt.web.tasks import import_in_steps

# Importing one of these also compiles what it needs, so each step is a few files.
_STEPS = "match.link match.match match.save web.view.board web.view.prompts web.view.screen web.app"


async def start() -> None:
    """Draw the saved game or the link, take over the taps, and say that the page is ready."""
    await import_in_steps(_STEPS)
    from ttt.web.app import App
    from ttt.web.inputs import Inputs
    from ttt.web.saves import Saves
    from ttt.web.view.screen import Screen

    screen = Screen()
    app = App(Saves(host), screen)
    inputs = Inputs(app, screen)
    app.begin(inputs.take_fragment(), inputs.take_pending_tap())
    inputs.listen()
    # Returning before the page is ready would pass for a fault: see launch.js.
    while app.scene.awaits_puzzle:
        await host.sleep(0.02)
    host.ready()
