"""Fetched only by a browser that holds a save of format 1."""

from typing import TYPE_CHECKING

from ttt.match.migrate import migrate
from ttt.web.scene import Scene

if TYPE_CHECKING:
    from ttt.web.intents import Handlers


class Migration:
    def __init__(self, scene: Scene) -> None:
        self.handlers: Handlers = {"migrate": lambda _: migrate(scene.library)}
