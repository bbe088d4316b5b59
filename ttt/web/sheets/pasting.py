"""Read a pasted game, and let the player read the same text under other rules."""

from ttt import words
from ttt.rules.catalog import NAMED, rules_named
from ttt.rules.notation import write_moves
from ttt.rules.reader import link_in, source_of
from ttt.rules.source import no_game_of
from ttt.rules.state import replay
from ttt.sentences import joined
from ttt.web.scene import Feature
from ttt.web.sheets.paste_box import ANY_GAME, paste_sheet


class Pasting(Feature):
    # These hold the latest text, the rules then on the board, and the rules that it was read under.
    _text, _board, _read = "", "classic", "classic"

    def on_paste(self, text: str, chosen: str = "") -> None:
        """Open a pasted link, list of moves or board.

        Only the sheet with a list of games passes `chosen`. From there, a link opens as a study.
        """
        fragment = link_in(text)
        if fragment:
            is_to_study = chosen and "puzzle=" not in fragment.lower()
            self._scene.ask("study_link" if is_to_study else "link", fragment)
        else:
            board = self._board if text == self._text else self._scene.activity.game.rules.name
            self._open(text, board, "" if chosen == ANY_GAME else chosen)

    def on_read_as(self, chosen: str = "") -> None:
        """Read the latest text as the `chosen` game, or else offer the games that it fits."""
        if chosen:
            self._open(self._text, self._board, chosen)
            return
        source, board = source_of(self._text, self._read), rules_named(self._board)
        games = [board] * (board not in NAMED) + list(NAMED)
        others = [
            one for one in games if one.name != self._read and source.read(one.name, replay).game
        ]
        self._scene.open_sheet(paste_sheet(board, self._text, False, others))

    def _open(self, text: str, board: str, chosen: str) -> None:
        try:
            source = source_of(text, chosen or board)
        except ValueError as error:
            self._refuse(text, chosen or board, bool(chosen), str(error))
            return
        # A game that the text names comes first, unless the player's choice has the same board.
        is_chosen = bool(chosen) and source.allows(rules_named(chosen))
        names = [chosen] if is_chosen else [board] * (not source.named) + list(source.games())
        reading = source.best_reading(names, replay)
        if not reading.game:
            problem = joined(no_game_of(words.title(reading.rules)), reading.cause)
            self._refuse(text, chosen or board, bool(chosen), problem)
            return
        again = "again" * (text == self._text)
        self._text, self._board, self._read = text, board, reading.rules.name
        moves = write_moves(reading.game.moves)
        self._scene.ask("study_moves", self._read, moves, str(source.placed), again)

    def _refuse(self, text: str, name: str, is_chosen: bool, problem: str) -> None:
        self._scene.open_sheet(paste_sheet(rules_named(name), text, is_chosen), problem)
