"""Put the page together. The script in index.html calls `start`."""

import asyncio

from pyscript.js_modules import host

from ttt.web.app import App
from ttt.web.view import inputs
from ttt.web.view.screen import Screen


async def start() -> None:
    """Draw the saved game or the link, take over the taps, and say that the page is ready."""
    screen = Screen()
    app = App(host, screen.paint, asyncio.create_task)
    await app.begin(inputs.take_fragment(), inputs.take_pending_tap())
    inputs.listen(app, screen)
    host.ready()
