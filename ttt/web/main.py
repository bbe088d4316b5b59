"""Wires the page together."""

import ttt_host as host

from ttt.web.app import App
from ttt.web.inputs import Inputs
from ttt.web.saves import Saves
from ttt.web.view.screen import Screen


def start() -> None:
    """Draw the saved game or the link, take over the taps, and say that the page is ready."""
    screen = Screen()
    app = App(Saves(host), screen)
    inputs = Inputs(app, screen)
    app.begin(inputs.take_fragment(), inputs.take_pending_tap())
    inputs.listen()
    app.when_drawn(host.ready)
