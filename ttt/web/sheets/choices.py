"""Open the sheets that offer choices, and handle their text boxes and switches."""

from ttt.match.names import Renaming
from ttt.match.seats import MAX_NAME, plain_name
from ttt.rules.notation import is_number, to_ascii
from ttt.sentences import say, say_count
from ttt.web.controls import choose
from ttt.web.intents import ANALYSIS
from ttt.web.loader import Loader
from ttt.web.scene import Feature
from ttt.web.sheets import menu, pickers
from ttt.web.sheets.rules import rules_sheet

_TOO_LONG = say_count(
    "A name has at most {count} character.", "A name has at most {count} characters.", MAX_NAME
)
_SHEETS = {
    "players": pickers.players_sheet,
    "names": pickers.names_sheet,
    "rules": pickers.games_sheet,
    "stars": pickers.stars_sheet,
    "menu": menu.menu_sheet,
    "study": menu.study_sheet,
    "settings": menu.settings_sheet,
    "help": menu.help_sheet,
}


class Choices(Feature):
    def on_open(self, name: str) -> None:
        self._scene.open_sheet(_SHEETS[name](self._scene))
        if name == "study":  # The engine compiles while the player reads.
            self._scene.feature(Loader).start_downloads(ANALYSIS)

    def on_how(self, rules: str) -> None:
        self._scene.open_sheet(rules_sheet(rules))

    def on_toggle(self, name: str) -> None:
        is_on, match = not getattr(self._library.settings, name), self._tab.match
        self._library.change_settings(**{name: is_on})
        if name == "take_turns" and not is_on and match.record.rotated and not match.is_begun:
            self._tab.start_game()

    def on_size(self, *boxes: str) -> None:
        rows, cols, run = [to_ascii(text).strip() for text in boxes]
        try:
            choose(self._scene, rules=f"{rows}x{cols}-{run}")
            self._scene.close_sheet()
        except ValueError as error:
            numbers = all(is_number(text) for text in (rows, cols, run))
            advice = say("Type a whole number in each of the three boxes.")
            self._scene.show_problem(str(error) if numbers else advice)

    async def on_language(self, code: str) -> None:
        problem = await self._scene.host.fetchLanguage(code)
        self._scene.show_problem(problem)
        if not problem:
            self._scene.host.chooseLanguage(code)

    def on_names(self, *typed: str) -> None:
        if any(len(" ".join(name.split())) > MAX_NAME for name in typed):
            self._scene.show_problem(_TOO_LONG)
        else:
            self._renaming = Renaming(self._tab, [plain_name(name) for name in typed])
            self._ask_or_rename()

    def on_same_player(self, answer: str) -> None:
        self._renaming.answer(is_same=answer == "yes")
        self._ask_or_rename()

    def _ask_or_rename(self) -> None:
        doubt, before = self._renaming.doubt, self._tab.record
        self._scene.open_sheet(doubt and pickers.same_player_sheet(*doubt))
        if not doubt:
            self._renaming.save()
        if self._tab.record is not before:
            self._scene.show_game()
