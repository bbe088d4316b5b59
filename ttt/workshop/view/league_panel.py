"""Play a class's league, and show its games."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from pyscript.js_modules import workshop_host as host

from ttt.classroom import limits, reports
from ttt.classroom.faults import FaultError
from ttt.classroom.gradebook import GradeLine, grade_lines, player_labels
from ttt.classroom.league import whole_league
from ttt.classroom.players import RememberedBot, fixed_seconds
from ttt.classroom.roster import League, Roster
from ttt.web.view.dom import by_id
from ttt.workshop import tables
from ttt.workshop.markup import paragraph
from ttt.workshop.results import fault_html
from ttt.workshop.view.run_panel import RunPanel

GAMES_FOR_A_PAIR = 2


class LeaguePanel:
    def __init__(self, panel: RunPanel, roster: Roster, on_change: Callable[[], None]) -> None:
        self._panel, self._roster, self._on_change = panel, roster, on_change

    def start(self) -> None:
        self._panel.start("class", "The league is on…", self._play)

    def download(self, _: str) -> None:
        if league := self._roster.league:
            labels = self._labels(league)
            table = [replace(row, name=labels[row.name]) for row in league.standings]
            host.download("league.csv", reports.league_csv(table, has_points=True), "text/csv")

    def list_games(self, key: str) -> None:
        if (league := self._roster.league) and self._panel.make_room():
            labels = self._labels(league)
            self._panel.paint.html("verdict", paragraph(f"The games of {labels[key]}"))
            self._panel.paint.html("afterword", tables.games_html(key, league.games, labels))

    def watch(self, players: str) -> None:
        """Replay a game. `players` is the key of X, a space and the key of O."""
        panel, league = self._panel, self._roster.league
        for played in league.games if league else ():
            if league and list(played.names.values()) == players.split():
                labels = self._labels(league)
                played = replace(played, names={m: labels[k] for m, k in played.names.items()})
                fault = fault_html(played.fault, is_in_editor=False) if played.fault else ""
                panel.paint.html("findings", paragraph(reports.result_sentence(played)) + fault)
                panel.board.replay(played.names, played.game, reports.fault_sentence(played))
                panel.come_into_view()
                panel.board.come_into_view()

    def _labels(self, league: League) -> dict[str, str]:
        return player_labels(league, grade_lines(self._roster))

    async def _play(self) -> bool:
        """Play a league. The earlier league stays until this one is complete."""
        panel, seed, rules = self._panel, random.getrandbits(30), by_id("league-rules").value
        lines = grade_lines(self._roster)
        if len(lines) > limits.LEAGUE_PLAYERS:
            why = f"A league may have at most {limits.LEAGUE_PLAYERS} students."
            panel.paint.html("verdict", paragraph(why))
            return False
        bots = await self._load_bots(lines, seed)
        if len(bots) < 2:
            panel.paint.html("verdict", paragraph("A league needs two bots or more."))
            return False
        progress = partial(panel.note_progress, "Games")
        games = await whole_league(bots, rules, GAMES_FOR_A_PAIR, seed, progress)
        entered = {line.key: line.hand_in.key for line in lines}
        self._roster.set_league(League(tuple(bot.name for bot in bots), tuple(games), entered))
        self._on_change()
        panel.paint.html("verdict", paragraph("The league is over. Choose a bot to see its games."))
        by_id("league").scrollIntoView()
        return True

    async def _load_bots(self, lines: Sequence[GradeLine], seed: int) -> list[RememberedBot]:
        """Return the bots that can play, and name the others on the page.

        Broken bots are left out, because otherwise they would win games against each other.
        """
        seconds = fixed_seconds(float(by_id("seconds").value) or None)
        fit, left_out = [], ""
        for number, line in enumerate(lines):
            self._panel.note_progress("Loading the bots", number, len(lines))
            # A bot plays under the key of its row, since a student may be renamed.
            student = self._panel.student(replace(line.file, name=line.key), seed=seed)
            bot = RememberedBot(student, seconds)
            try:
                await bot.check()
                fit.append(bot)
            except FaultError as fault:
                left_out += paragraph(f"{line.label} is left out. {fault}", "alarm")
                self._panel.paint.html("findings", left_out)
            finally:
                await bot.release()
        return fit
