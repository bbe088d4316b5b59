"""Only a browser that holds a save of format 1 fetches this."""

from ttt.match.migrate import migrate
from ttt.web.scene import Feature


class Migration(Feature):
    def on_migrate(self) -> None:
        migrate(self._library)
