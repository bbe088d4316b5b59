"""The teacher's view: taking in a class, grading it, and its league."""

import random
from collections.abc import Callable, Iterable

from pyscript import document, when, window
from pyscript.js_modules import workshop_host as host

from ttt.classroom import reports
from ttt.classroom.assignments import DEFAULT, LESSONS
from ttt.classroom.assignments.model import Assignment
from ttt.classroom.faults import FaultError
from ttt.classroom.files import StudentFile
from ttt.classroom.league import game_count, play_league, standings
from ttt.classroom.players import RememberedBot, fixed_seconds
from ttt.web.view.dom import Event, by_id
from ttt.workshop import tables
from ttt.workshop.markup import AssignmentList, button, offer, paragraph
from ttt.workshop.results import fault_html
from ttt.workshop.roster import Intake, Roster
from ttt.workshop.view.exchange import tell
from ttt.workshop.view.run_panel import RunPanel

GAMES_FOR_A_PAIR = 2
_MOST_PROBLEMS = 5


class ClassPanel:
    def __init__(self, panel: RunPanel, roster: Roster, on_change: Callable[[], None]) -> None:
        self._panel, self._roster, self._on_change = panel, roster, on_change
        self._choices = AssignmentList([])

        @when("change", "#class-assignment")
        def choose(event: Event) -> None:
            self.set_assignment(self._choices.chosen(event.target.value))

    def list_assignments(self, teachers: Iterable[Assignment] = ()) -> None:
        self._choices = AssignmentList([*teachers, self._roster.assignment])
        self._panel.paint.html("class-assignment", self._choices.html)
        by_id("class-assignment").value = self._choices.value_of(self._roster.assignment)

    def suggest_assignment(self, assignment: Assignment) -> None:
        """Until there is a class, it follows what the teacher has been looking at."""
        if not self._roster.files:
            self._roster.set_assignment(assignment)

    def set_assignment(self, assignment: Assignment) -> None:
        is_free = not self._roster.grades or assignment == self._roster.assignment
        if is_free or window.confirm("Grade by another assignment, and forget these grades?"):
            self._panel.forget("class")
            self._roster.set_assignment(assignment)
            self._paint()
        self.list_assignments(self._choices.teachers)

    def take(self, files: list[StudentFile]) -> None:
        intake = self._roster.add_files(files)
        self._report(intake, [f"{name}: {why}" for name, why in intake.refused])

    def add_links(self, _: str = "") -> None:
        box = by_id("links")
        is_new_class = not self._roster.files
        intake = self._roster.add_links(box.value)
        box.value = "\n".join(line for line, _ in intake.refused)
        numbered = enumerate(intake.refused, 1)
        self._report(intake, [f"Line {n} of those left: {why}" for n, (_, why) in numbered])
        self._follow_links(intake.assignments, is_new_class)

    def remove(self, name: str) -> None:
        self._roster.remove(name)
        tell("class-news", f"Removed {name}.")
        self._paint()

    def clear(self, _: str) -> None:
        if window.confirm("Forget these files and their results?"):
            self._panel.stop()
            self._panel.clear()
            self._roster.clear()
            tell("class-news", "")
            self._paint()

    def grade(self, _: str) -> None:
        if self._has_files(1, "Add some files or links first."):
            self._panel.start("class", "Grading…", self._grade)

    def league(self, _: str) -> None:
        if self._has_files(2, "A league needs two files or more."):
            self._panel.start("class", "The league is on…", self._league)

    def download(self, which: str) -> None:
        roster = self._roster
        if which == "grades":
            text = reports.grades_csv(roster.grades[n] for n in roster.files if n in roster.grades)
        else:
            text = reports.league_csv(standings(roster.players, roster.games))
        # Without the mark, Excel misreads any name that is not ASCII.
        host.download(f"{which}.csv", "\ufeff" * (not text.isascii()) + text, "text/csv")

    def inspect(self, name: str) -> None:
        if self._make_room():
            result = self._roster.grades.get(name)
            read = button("Read the code", "read", name) * (not self._roster.files[name].problem)
            title = paragraph(name if result else f"{name} has no grade yet.")
            if result:
                self._panel.show_grade(result, is_in_editor=False, above=offer(title, read))
            else:
                self._panel.paint.html("verdict", offer(title, read))

    def list_games(self, name: str) -> None:
        if self._make_room():
            self._panel.paint.html("verdict", paragraph(f"The games of {name}"))
            self._panel.paint.html("afterword", tables.games_html(name, self._roster.games))

    def watch(self, index: str) -> None:
        panel, played = self._panel, self._roster.games[int(index)]
        result = paragraph(reports.result_sentence(played))
        panel.paint.html(
            "findings", result + (fault_html(played.fault, False) if played.fault else "")
        )
        panel.board.replay(played.names, played.game, reports.fault_sentence(played))
        panel.come_into_view()
        panel.board.come_into_view()

    async def _grade(self) -> bool:
        panel, roster = self._panel, self._roster
        # After Stop, or a late hand-in, only those that are missing. Otherwise all again.
        files = [one for one in roster.hand_ins() if one.name not in roster.grades]
        files = files or roster.hand_ins()
        for number, file in enumerate(files, 1):
            added = roster.files.get(file.name)
            place = f"File {number} of {len(files)}, {file.name}. "
            result = await panel.grade(file, roster.assignment, place)
            if added and roster.files.get(file.name) is added:
                roster.grades[file.name] = result
            self._paint()
        summary = reports.class_sentence(roster.grades.values())
        panel.paint.html("verdict", paragraph(f"{summary} Choose a file to see its mistakes."))
        by_id("grades").scrollIntoView()
        return True

    async def _league(self) -> bool:
        panel, roster, seed = self._panel, self._roster, random.getrandbits(30)
        seconds, rules = (
            fixed_seconds(float(by_id("seconds").value) or None),
            by_id("league-rules").value,
        )
        students = [panel.student(file, seed=seed) for file in roster.files.values()]
        bots = await self._fit_to_play([RememberedBot(one, seconds) for one in students])
        if len(bots) < 2:
            panel.paint.html("verdict", paragraph("A league needs two bots or more."))
            return False
        roster.players, roster.games = [bot.name for bot in bots], []
        total = game_count(len(bots), GAMES_FOR_A_PAIR)
        try:
            panel.note_progress("Games", 0, total)
            async for played in play_league(bots, rules, GAMES_FOR_A_PAIR, seed):
                roster.games.append(played)
                panel.note_progress("Games", len(roster.games), total)
        finally:
            for bot in bots:
                await bot.rest()
            self._paint()
        panel.paint.html("verdict", paragraph("The league is over. Choose a bot to see its games."))
        by_id("league").scrollIntoView()
        return True

    async def _fit_to_play(self, bots: list[RememberedBot]) -> list[RememberedBot]:
        """The others are named and left out, or they would win their games against each other."""
        fit, left_out = [], ""
        for number, bot in enumerate(bots):
            self._panel.note_progress("Loading the bots", number, len(bots))
            try:
                await bot.check()
                fit.append(bot)
            except FaultError as fault:
                left_out += paragraph(f"{bot.name} is left out. {fault}", "alarm")
                self._panel.paint.html("findings", left_out)
            finally:
                await bot.rest()
        return fit

    def _follow_links(self, named: list[Assignment | None], is_new_class: bool) -> None:
        """A student could edit the assignment in a link, so only one that all agree on is taken."""
        current = self._roster.assignment
        others = [one for one in named if one and one.name not in LESSONS and one != current]
        if not others:
            return
        news = f"Links that are for another assignment, {others[0].title}: {len(others)}."
        if is_new_class and current.name == DEFAULT and named.count(others[0]) == len(named):
            self._roster.set_assignment(others[0])
            news = f"The links are for {others[0].title}, so the class is graded by that."
        self.list_assignments([*self._choices.teachers, *(one for one in others if not one.name)])
        by_id("class-news").append(f"\n{news}")

    def _has_files(self, count: int, advice: str) -> bool:
        if by_id("links").value.strip():
            self.add_links()
        if len(self._roster.files) < count and self._make_room():
            self._panel.paint.html("verdict", paragraph(advice))
        return len(self._roster.files) >= count

    def _make_room(self) -> bool:
        """For something else than a run's own output."""
        if self._panel.is_running:
            tell("class-news", "Wait for the run to end, or press Stop.")
            return False
        self._panel.clear()
        self._panel.come_into_view()
        return True

    def _report(self, intake: Intake, problems: list[str]) -> None:
        repeats = f" Here already: {intake.repeated}." * bool(intake.repeated)
        news = [f"Added {intake.added}.{repeats}", *problems[:_MOST_PROBLEMS]]
        tell("class-news", "\n".join(news), bool(problems))
        self._paint()

    def _paint(self) -> None:
        focused = document.activeElement.getAttribute("data-do")
        self._panel.paint.html("grades", tables.grades_html(self._roster))
        self._panel.paint.html("league", tables.league_html(self._roster))
        if focused and document.activeElement.tagName == "BODY":  # Its button was drawn anew.
            buttons = list(by_id("class").querySelectorAll("button"))
            same = [one for one in buttons if one.getAttribute("data-do") == focused]
            (same or buttons)[0].focus()
        self._on_change()
