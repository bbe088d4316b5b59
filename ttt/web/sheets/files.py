"""Download the library of games as one file, and load such a file."""

from ttt.match.backup import MAX_MEGABYTES, BackupError, check_backup, write_backup
from ttt.match.merge import Merge
from ttt.sentences import joined, say, say_count
from ttt.web.model import Button, Sheet
from ttt.web.scene import Feature
from ttt.web.sheets.games import in_slices, show_games
from ttt.web.sheets.parts import question
from ttt.web.tasks import VISIT

_FILE_NAME = "tic-tac-toe-games.json"


class Files(Feature):
    """This feature writes and loads the file of games.

    Once a file is being written or merged, closing the sheet does not stop the work.
    """

    def on_download(self) -> None:
        self._scene.start(self._download(), VISIT)

    async def on_load(self) -> None:
        scene = self._scene
        file = await scene.host.readChosenFile(MAX_MEGABYTES * 1_000_000)
        try:
            await in_slices(scene, say("Checking the file…"), check_backup(file))
        except BackupError as error:
            scene.show_problem(joined(str(error), say("Nothing has changed.")))
            return
        self._merge = Merge(self._library, file)
        if self._merge.may_be_another_persons:
            scene.open_sheet(_question(self._merge.theirs.name))
        else:
            self.on_own_file("yes")

    def on_own_file(self, answer: str) -> None:
        show_games(self._scene)
        self._scene.start(self._add(self._merge, answer == "yes", self._scene.sheet), VISIT)

    async def _download(self) -> None:
        file = self._scene.host.newFile()
        steps = write_backup(self._library, file.add)
        await in_slices(self._scene, say("Writing the file…"), steps)
        file.save(_FILE_NAME)

    async def _add(self, merge: Merge, is_own: bool, sheet: Sheet | None) -> None:
        scene = self._scene
        await in_slices(scene, say("Adding the games…"), merge.run(is_own))
        if is_own:
            self._tab.reseat_players()
        news = _news(merge, self._library.store.is_denied)
        if scene.sheet is sheet:
            show_games(scene, news)
        else:
            scene.show_message(news)


def _question(name: str) -> Sheet:
    text = say(
        "Your own file brings your name, your friends and your scores. From somebody else’s,"
        " the games are added only to look at."
    )
    text = joined(name and say("It was saved by {name}.", name=name), text)
    no = Button(say("Somebody else’s"), "own_file", "no")
    yes = Button(say("It is mine"), "own_file", "yes")
    return question(say("Is this file yours?"), text, no, yes)


def _news(merge: Merge, is_denied: bool) -> str:
    games = say_count("{count} game was added.", "{count} games were added.", merge.games)
    points = say_count(
        "{count} result joined the score.", "{count} results joined the score.", merge.points
    )
    added = joined(games, points * bool(merge.points)) if merge.games or merge.points else ""
    if merge.is_cut_short:
        full = say("Storage is full, so not all of the file could be kept. Keep the file.")
        return joined(full, added)
    if added and is_denied:
        return joined(added, say("They cannot be kept when this page closes. Keep the file."))
    return added or say("All of that is here already.")
