"""Carry out Run, Test and Play for the file in the editor."""

import asyncio
import random
from contextlib import suppress
from functools import partial

from pyscript.js_modules import workshop_host as host

from ttt import words
from ttt.classroom.assignments import DEFAULT, LESSONS, built_in
from ttt.classroom.assignments.model import Assignment
from ttt.classroom.faults import FaultError
from ttt.classroom.files import StudentFile
from ttt.classroom.grading import is_starter
from ttt.classroom.league import Played, play_game
from ttt.classroom.limits import seconds_for_move
from ttt.classroom.players import Bot, Level, Player, openings_module
from ttt.classroom.reports import fault_sentence, result_sentence
from ttt.classroom.text import listed
from ttt.levels import LEVELS, THINKING_SECONDS
from ttt.rules.marks import O, X
from ttt.rules.moves import Move
from ttt.rules.state import GameState
from ttt.web.view.dom import by_id
from ttt.workshop.file_store import FileStore
from ttt.workshop.markup import button, offer, option_group, paragraph
from ttt.workshop.results import fault_html
from ttt.workshop.view.board_panel import pace
from ttt.workshop.view.editor import Editor
from ttt.workshop.view.grades_panel import GradesPanel
from ttt.workshop.view.run_panel import RunPanel


class PacedPlayer:
    """This wrapper slows a player down, so that each move can be seen."""

    def __init__(self, player: Player) -> None:
        self.name, self._player = player.name, player

    async def move(self, game: GameState, seed: int) -> Move:
        loop = asyncio.get_running_loop()
        due = loop.time() + pace(game)
        move = await self._player.move(game, seed)
        await asyncio.sleep(due - loop.time())
        return move

    async def release(self) -> None:
        await self._player.release()


class FileActions:
    def __init__(
        self, panel: RunPanel, editor: Editor, store: FileStore, grades: GradesPanel
    ) -> None:
        self._panel, self._editor, self._store, self._grades = panel, editor, store, grades

    def list_opponents(self) -> None:
        select = by_id("opponent")
        chosen = select.value
        own = [name for name in self._store.names() if "choose" in self._store.text(name)]
        html = [
            '<option value="you">You</option>',
            option_group(
                "The computer", {f"level {one}": words.OPPONENT_NAMES[one] for one in LEVELS}
            ),
            option_group("Your bots", {f"own {name}": name for name in own}),
            option_group(
                "The class", {f"class {one.key}": one.label for one in self._grades.lines}
            ),
        ]
        self._panel.paint.html("opponent", "".join(html))
        select.value = chosen
        select.value = select.value or "you"

    def run(self) -> None:
        file = self._editor.file
        self._panel.start("file", f"Running {file.name}…", partial(self._run, file))

    def test(self) -> None:
        file = self._editor.file
        work = partial(self._test, file, self._editor.assignment)
        self._panel.start("file", f"Testing {file.name}…", work)

    def play(self) -> None:
        file = self._editor.file
        work = partial(self._play, file, self._editor.assignment)
        self._panel.start("file", f"Starting {file.name}…", work)

    async def _run(self, file: StudentFile) -> bool:
        panel = self._panel
        fault = await panel.console.run(panel.student(file))
        ending = "The program has stopped with an error." if fault else "The program has ended."
        if not (fault or by_id("console").textContent):
            ending += " It printed nothing. A function runs only when something calls it."
        panel.paint.html("verdict", paragraph(ending))
        panel.paint.html("findings", fault_html(fault, is_in_editor=True) if fault else "")
        return fault is None

    async def _test(self, file: StudentFile, assignment: Assignment) -> bool:
        result = await self._panel.grade(file, assignment)
        above = self._note_done(assignment, result.is_perfect)
        others = set(built_in(DEFAULT).names).intersection(result.defined)
        if assignment.name in LESSONS and others and others.isdisjoint(assignment.names):
            # People try a bot in whichever lesson is open.
            result = await self._panel.grade(file, built_in(DEFAULT))
            result.notes.insert(
                0, f"This lesson asks for {assignment.names[0]}, which is not here."
            )
        if file.beside:
            above += paragraph(
                f"It was tested with your {listed(list(file.beside), 'and')}.", "aside"
            )
        self._panel.show_grade(result, is_in_editor=True, above=above)
        return result.has_run_cleanly

    def _note_done(self, assignment: Assignment, is_done: bool) -> str:
        """Record whether the file is done, and return the HTML that announces a finished lesson."""
        self._store.set_done(self._editor.name, is_done and assignment.name != DEFAULT)
        self._editor.list_files()
        if not is_done or assignment.name not in LESSONS:
            return ""
        following = LESSONS[LESSONS.index(assignment.name) + 1 :]
        action = button("Next lesson", "open", following[0]) if following else ""
        return offer(paragraph("This lesson is done.", "right"), action)

    async def _play(self, file: StudentFile, assignment: Assignment) -> bool:
        panel, seed, mark = self._panel, random.getrandbits(30), by_id("side").value
        student, rival = panel.student(file, True, seed), self._opponent(seed)
        is_match = assignment.has_match and by_id("rules").value == "ultimate"
        is_match &= by_id("opponent").value.startswith("level ")
        bot = Bot(student, seconds_for_move)
        x, o = (PacedPlayer(bot), rival) if mark == X else (rival, PacedPlayer(bot))
        try:
            await bot.check()
            await self._fetch_openings()
            played = await self._play_on_the_board(x, o, seed)
        except FaultError as fault:
            panel.paint.html("verdict", paragraph("This file cannot play."))
            panel.paint.html("findings", fault_html(fault, is_in_editor=True))
            return False
        finally:
            await x.release()
            await o.release()
        is_done = is_match and played.result == mark and not is_starter(file, assignment)
        praise = self._note_done(assignment, True) if is_done else ""
        panel.paint.html("verdict", paragraph(result_sentence(played)) + praise)
        panel.board.offer_replay(played.game, fault_sentence(played))
        if played.fault:
            is_own = played.result != mark
            panel.paint.html("findings", fault_html(played.fault, is_own))
            panel.come_into_view()
        return played.fault is None

    async def _fetch_openings(self) -> None:
        """Fetch Expert's opening table. As in the game, Expert plays without it if that fails."""
        table = openings_module(by_id("rules").value)
        if table and by_id("opponent").value == "level expert":
            with suppress(Exception):
                await host.fetchModule(table)

    async def _play_on_the_board(self, x: Player, o: Player, seed: int) -> Played:
        panel, players, rules = self._panel, {X: x, O: o}, by_id("rules").value

        def show(game: GameState) -> None:
            player = players[game.current_player]
            prompt = "Tap a column." if game.marks_fall else "Tap a square."
            news = prompt if player is panel.board else f"{player.name} is thinking…"
            panel.paint.html("verdict", paragraph(news))
            panel.board.show(game)

        panel.board.open({X: x.name, O: o.name})
        show(GameState(rules))
        panel.board.come_into_view()
        try:
            return await play_game(x, o, rules, seed, show)
        except asyncio.CancelledError:
            panel.board.remark("The game was stopped.")
            raise

    def _opponent(self, seed: int) -> Player:
        kind, _, name = by_id("opponent").value.partition(" ")
        if kind == "level":
            return PacedPlayer(Level(words.OPPONENT_NAMES[name], name, THINKING_SECONDS))
        if kind == "you":
            return self._panel.board
        line = self._grades.line(name) if kind == "class" else None
        file = line.file if line else self._store.file(name)
        return PacedPlayer(Bot(self._panel.student(file, seed=seed), seconds_for_move))
