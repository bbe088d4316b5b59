"""Convert a save of format 1.

This is a module of its own so that only a browser with such a save downloads the converter.
"""

from ttt.match.migrate import migrate
from ttt.web.scene import Feature


class Migration(Feature):
    def on_migrate(self) -> None:
        migrate(self._library)
