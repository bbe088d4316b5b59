"""Downloads the library as one file, and loads such a file."""

from typing import TYPE_CHECKING

from ttt.match.backup import MAX_BYTES, BackupError, read_backup, write_backup
from ttt.match.merge import Merge
from ttt.sentences import joined, say, say_count
from ttt.web.scene import Scene
from ttt.web.sheets.games import show_games

if TYPE_CHECKING:
    from ttt.web.intents import Handlers

_FILE_NAME = "tic-tac-toe-games.json"
_TOO_LONG = "(too long)"


class Files:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.handlers: Handlers = {"download": self._download, "load": self._load}

    async def _download(self, _: str) -> None:
        scene = self._scene
        text = await scene.tasks.last_of(write_backup(scene.library), lambda: True)
        scene.host.download(_FILE_NAME, text)

    async def _load(self, _: str) -> None:
        scene = self._scene
        text = await scene.host.readChosenFile(MAX_BYTES)
        try:
            if text == _TOO_LONG:
                raise BackupError(
                    say(
                        "That file is over {count} KB, so it is no file of games.",
                        count=MAX_BYTES // 1000,
                    )
                )
            backup = await scene.tasks.last_of(read_backup(text), lambda: True)
        except BackupError as error:
            scene.complain(joined(str(error), say("Nothing has changed.")))
            return
        scene.catch_up()
        merge = Merge(scene.library, backup)
        if scene.tab.catch_up():
            scene.play_on()
        scene.tab.make_room()
        listing = show_games(scene, _news(merge, scene.library.ids()))
        if listing:
            scene.draw()
            await listing


def _news(merge: Merge, held: list[str]) -> str:
    if not (merge.games or merge.points):
        return say("All of that is here already.")
    kept = len(merge.games & set(held))
    lost = len(merge.games) - kept
    return joined(
        say_count("{count} game was added.", "{count} games were added.", kept),
        say_count("{count} did not fit.", "{count} did not fit.", lost) if lost else "",
        say_count(
            "{count} result joined the score.", "{count} results joined the score.", merge.points
        ),
    )
