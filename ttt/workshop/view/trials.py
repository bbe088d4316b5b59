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
from ttt.workshop.findings import fault_html, lesson_done_html, paragraph
from ttt.workshop.roster import Roster
from ttt.workshop.shelf import Shelf
from ttt.workshop.view.arena import pace
from ttt.workshop.view.bench import Bench
from ttt.workshop.view.desk import file_of, group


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


class Trials:
    def __init__(self, bench: Bench, shelf: Shelf, roster: Roster) -> None:
        self._bench, self._shelf, self._roster = bench, shelf, roster

    def list_opponents(self) -> None:
        select = by_id("opponent")
        chosen = select.value
        own = [name for name in self._shelf.names() if "choose" in self._shelf.text(name)]
        html = [
            '<option value="you">You</option>',
            group("The computer", {f"level {one}": words.OPPONENT_NAMES[one] for one in LEVELS}),
            group("Your bots", {f"own {name}": name for name in own}),
            group("The class", {f"class {name}": name for name in self._roster.files}),
        ]
        self._bench.paint.html("opponent", "".join(html))
        select.value = chosen
        select.value = select.value or "you"

    def test(self, file: StudentFile) -> None:
        self._bench.start(f"Testing {file.name}…", partial(self._test, file))

    def play(self, file: StudentFile) -> None:
        self._bench.start(f"Starting {file.name}…", partial(self._play, file))

    async def _test(self, file: StudentFile) -> bool:
        bench = self._bench

        def progress(function: str, done: int, total: int) -> None:
            is_slow = function == "choose" and total - done < 100
            what = "The emptiest boards take longest" if is_slow else f"Asking {function}"
            bench.note_progress(what, done, total)

        bench.note_progress("Starting Python", 0, 0)
        await asyncio.sleep(0.05)  # So that this shows while the first answer key is worked out.
        result = await grade(bench.student(file, prints=True), bench.key, progress)
        praise = lesson_done_html(list(self._shelf.lessons.values()), result)
        bench.show_grade(result, is_in_editor=True, above=praise)
        return not result.problem and not any(one.has_failed for one in result.scores.values())

    async def _play(self, file: StudentFile) -> bool:
        bench, seed, mark = self._bench, random.getrandbits(30), by_id("side").value
        rules = by_id("rules").value
        bot, rival = Bot(bench.student(file, True, seed), patience), self._opponent(seed)
        x, o = (Paced(bot), rival) if mark == X else (rival, Paced(bot))
        try:
            await bot.check()
            is_person = rival is bench.arena
            title = "Tap a square when it is your turn." if is_person else "Playing…"
            bench.paint.html("verdict", paragraph(title))
            bench.arena.open({X: x.name, O: o.name})
            bench.arena.show(GameState(rules))
            bench.arena.come_into_view()
            played = await play_game(x, o, rules, seed, bench.arena.show)
        except FaultError as fault:
            bench.paint.html("verdict", paragraph("This file cannot play."))
            bench.paint.html("findings", fault_html(fault, is_in_editor=True))
            return False
        except asyncio.CancelledError:
            bench.arena.remark("The game was stopped.")
            raise
        finally:
            await x.rest()
            await o.rest()
        bench.paint.html("verdict", paragraph(result_sentence(played)))
        bench.arena.offer_replay(played.game)
        if played.fault:
            is_own = played.game.current_player == mark
            bench.paint.html("findings", fault_html(played.fault, is_own))
            bench.come_into_view()
        return played.fault is None

    def _opponent(self, seed: int) -> Player:
        kind, _, name = by_id("opponent").value.partition(" ")
        if kind == "level":
            return Paced(Level(words.OPPONENT_NAMES[name], name, THINKING_SECONDS))
        if kind == "you":
            return self._bench.arena
        file = (
            self._roster.files[name] if kind == "class" else file_of(name, self._shelf.text(name))
        )
        return Paced(Bot(self._bench.student(file, seed=seed), patience))
