"""Test and Play, for the file in the editor."""

import asyncio
import random
from functools import partial

from ttt import words
from ttt.classroom.faults import FaultError
from ttt.classroom.files import StudentFile
from ttt.classroom.grading import grade
from ttt.classroom.league import play_game
from ttt.classroom.limits import patience
from ttt.classroom.players import Bot, Level, Player
from ttt.classroom.reports import result_sentence
from ttt.levels import LEVELS, THINKING_SECONDS
from ttt.rules.marks import O, X
from ttt.rules.moves import Move
from ttt.rules.state import GameState
from ttt.web.view.dom import by_id
from ttt.workshop.file_store import FileStore
from ttt.workshop.results import fault_html, lesson_done_html, paragraph
from ttt.workshop.roster import Roster
from ttt.workshop.view.board_panel import pace
from ttt.workshop.view.editor import file_of, group
from ttt.workshop.view.run_panel import RunPanel


class Paced:
    """A player whose moves come slowly enough to be seen."""

    def __init__(self, player: Player) -> None:
        self.name, self._player = player.name, player

    async def move(self, game: GameState, seed: int) -> Move:
        loop = asyncio.get_running_loop()
        due = loop.time() + pace(game)
        move = await self._player.move(game, seed)
        await asyncio.sleep(due - loop.time())
        return move

    async def rest(self) -> None:
        await self._player.rest()


class FileActions:
    def __init__(self, panel: RunPanel, store: FileStore, roster: Roster) -> None:
        self._panel, self._store, self._roster = panel, store, roster

    def list_opponents(self) -> None:
        select = by_id("opponent")
        chosen = select.value
        own = [name for name in self._store.names() if "choose" in self._store.text(name)]
        html = [
            '<option value="you">You</option>',
            group("The computer", {f"level {one}": words.OPPONENT_NAMES[one] for one in LEVELS}),
            group("Your bots", {f"own {name}": name for name in own}),
            group("The class", {f"class {name}": name for name in self._roster.files}),
        ]
        self._panel.paint.html("opponent", "".join(html))
        select.value = chosen
        select.value = select.value or "you"

    def test(self, file: StudentFile) -> None:
        self._panel.start(f"Testing {file.name}…", partial(self._test, file))

    def play(self, file: StudentFile) -> None:
        self._panel.start(f"Starting {file.name}…", partial(self._play, file))

    async def _test(self, file: StudentFile) -> bool:
        panel = self._panel

        def progress(function: str, done: int, total: int) -> None:
            is_slow = function == "choose" and total - done < 100
            what = "The emptiest boards take longest" if is_slow else f"Asking {function}"
            panel.note_progress(what, done, total)

        panel.note_progress("Starting Python", 0, 0)
        await asyncio.sleep(0.05)  # So that this shows while the first answer key is worked out.
        result = await grade(panel.student(file, prints=True), panel.key, progress)
        praise = lesson_done_html(list(self._store.lessons.values()), result)
        panel.show_grade(result, is_in_editor=True, above=praise)
        return not result.problem and not any(one.has_failed for one in result.scores.values())

    async def _play(self, file: StudentFile) -> bool:
        panel, seed, mark = self._panel, random.getrandbits(30), by_id("side").value
        rules = by_id("rules").value
        bot, rival = Bot(panel.student(file, True, seed), patience), self._opponent(seed)
        x, o = (Paced(bot), rival) if mark == X else (rival, Paced(bot))
        try:
            await bot.check()
            is_person = rival is panel.board
            title = "Tap a square when it is your turn." if is_person else "Playing…"
            panel.paint.html("verdict", paragraph(title))
            panel.board.open({X: x.name, O: o.name})
            panel.board.show(GameState(rules))
            panel.board.come_into_view()
            played = await play_game(x, o, rules, seed, panel.board.show)
        except FaultError as fault:
            panel.paint.html("verdict", paragraph("This file cannot play."))
            panel.paint.html("findings", fault_html(fault, is_in_editor=True))
            return False
        except asyncio.CancelledError:
            panel.board.remark("The game was stopped.")
            raise
        finally:
            await x.rest()
            await o.rest()
        panel.paint.html("verdict", paragraph(result_sentence(played)))
        panel.board.offer_replay(played.game)
        if played.fault:
            is_own = played.game.current_player == mark
            panel.paint.html("findings", fault_html(played.fault, is_own))
            panel.come_into_view()
        return played.fault is None

    def _opponent(self, seed: int) -> Player:
        kind, _, name = by_id("opponent").value.partition(" ")
        if kind == "level":
            return Paced(Level(words.OPPONENT_NAMES[name], name, THINKING_SECONDS))
        if kind == "you":
            return self._panel.board
        file = (
            self._roster.files[name] if kind == "class" else file_of(name, self._store.text(name))
        )
        return Paced(Bot(self._panel.student(file, seed=seed), patience))
