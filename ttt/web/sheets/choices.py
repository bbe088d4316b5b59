"""Opens the sheets that offer choices, and carries out what their boxes and switches ask for."""

from typing import TYPE_CHECKING

from ttt.match.names import rename
from ttt.match.seats import MAX_NAME, plain_name
from ttt.rules.notation import is_number, narrow
from ttt.sentences import say, say_count
from ttt.web.controls import choose
from ttt.web.scene import Scene
from ttt.web.sheets import menu, pickers
from ttt.web.sheets.rules import rules_sheet
from ttt.web.sheets.stars import stars_sheet

if TYPE_CHECKING:
    from ttt.web.intents import Handlers

_SHEETS = {
    "players": pickers.players_sheet,
    "names": pickers.names_sheet,
    "rules": pickers.games_sheet,
    "stars": stars_sheet,
    "menu": menu.menu_sheet,
    "languages": menu.languages_sheet,
    "reset": menu.reset_sheet,
    "help": menu.help_sheet,
}


class Choices:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.handlers: Handlers = {
            "open": self._open,
            "how": self._explain,
            "toggle": self._toggle,
            "size": self._choose_size,
            "names": self._rename,
            "language": self._choose_language,
        }

    def _open(self, name: str) -> None:
        self._scene.sheet = _SHEETS[name](self._scene)

    def _explain(self, rules: str) -> None:
        self._scene.sheet = rules_sheet(rules)

    def _toggle(self, name: str) -> None:
        scene = self._scene
        settings, match = scene.library.settings, scene.tab.match
        setattr(settings, name, not getattr(settings, name))
        has_stopped_turns = name == "take_turns" and not settings.take_turns
        if name == "analysis":
            scene.forget_notes()
        elif has_stopped_turns and match.record.rotated and not match.is_begun:
            scene.tab.change()
            self._open("players")

    def _choose_size(self, boxes: str) -> None:
        rows, cols, run = [line.strip() for line in narrow(boxes).split("\n")]
        try:
            choose(self._scene, rules=f"{rows}x{cols}-{run}")
            self._scene.sheet = None
        except ValueError as error:
            numbers = all(is_number(text) for text in (rows, cols, run))
            advice = say("Type a whole number in each of the three boxes.")
            self._scene.complain(str(error) if numbers else advice)

    async def _choose_language(self, code: str) -> None:
        scene = self._scene
        scene.complain(await scene.host.chooseLanguage(code))

    def _rename(self, boxes: str) -> None:
        scene, typed = self._scene, boxes.split("\n")
        if any(len(" ".join(name.split())) > MAX_NAME for name in typed):
            scene.complain(
                say_count(
                    "A name has at most {count} character.",
                    "A name has at most {count} characters.",
                    MAX_NAME,
                )
            )
            return
        names, before = [plain_name(name) for name in typed], scene.tab.match.record
        rename(scene.tab, names[0], names[1] if names[1:] else None)
        scene.sheet = None
        if scene.tab.match.record is not before:
            scene.play_on()
