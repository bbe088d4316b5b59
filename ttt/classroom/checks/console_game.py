"""Checks a whole console game by playing it.

The program must go on asking until the move that ends the game, and then stop asking for moves.
That needs no reading of its output, so the words and the board may be the student's own.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ttt.classroom import limits
from ttt.classroom.answer_key import games_to_every_end
from ttt.classroom.assignments.criteria import TITLES
from ttt.classroom.assignments.model import GameCheck
from ttt.classroom.board_format import mover
from ttt.classroom.checks import scripts
from ttt.classroom.checks.announcements import Announcements, is_board_line
from ttt.classroom.checks.output import first_mark_misses, output_misses
from ttt.classroom.checks.results import NOT_REACHED, CheckResult, Miss
from ttt.classroom.checks.scripts import Alternatives, Script
from ttt.classroom.checks.tester import Tester
from ttt.classroom.checks.transcripts import Prompts, Transcript, typed_lines
from ttt.classroom.text import harmless, listed
from ttt.rules.marks import DRAW, other

_COIN_TOSSES = 10
_NO_GAME_ENDS = Miss("This is tested once some game ends rightly.", is_consequence=True)
_ENDS = ("rows", "columns", "diagonals", "draw", "ninth_move")
_RULES = {
    "taken": "After a taken square, the same player should go again, with the board unchanged.",
    "out_of_range": "After a move that is off the board, the same player should go again.",
    "undo": "Undo should take back the latest move, and give the turn back to its player.",
    "empty_undo": "With no moves to take back, undo should change nothing.",
}


async def check_game(tester: Tester, check: GameCheck) -> CheckResult:
    typing = tester.assignment.typing
    games = [scripts.whole_game(squares, typing) for squares in games_to_every_end()]
    runs, unfinished = list[Transcript](), set(_ENDS)
    for topic in _ENDS:  # One at a time, so that a hang at one kind of end spares the others.
        chosen = [game for game in games if game[-1].after.topic == topic]
        played = await _play(tester, check, topic, chosen)
        runs += played
        unfinished -= {topic} if len(played) == len(chosen) else set()
        if runs[0].reply.is_runaway and runs[0].lines_read < len(runs[0].typed):
            break
    runs.sort(key=lambda run: len(run.script))
    judge = _GameJudge(check, runs)
    misses, good = _judge_whole_games(judge, runs)
    misses |= dict.fromkeys(unfinished - misses.keys(), NOT_REACHED)
    if runs[0].lines_read and misses.keys() >= set(_ENDS[:3]) and not runs[0].reply.is_runaway:
        first = next(key for key in (*check.points, *misses) if key in misses)
        advice = f"{misses[first].expected} {_first_question(runs[0])}"
        misses[first] = replace(misses[first], expected=advice)
    if not good:
        # Nothing else can be told about a program that never ends a game rightly.
        return CheckResult(
            dict.fromkeys(check.points, misses.get("ongoing", _NO_GAME_ENDS)) | misses
        )
    some = scripts.sample([run.script for run in good])
    for criterion, groups in {
        "taken": scripts.with_taken_squares(some, typing),
        "out_of_range": scripts.with_squares_outside(some, typing),
        "undo": scripts.with_undo(some, typing, check.undo),
        "empty_undo": scripts.with_empty_undo(some, check.undo),
    }.items():
        if criterion in check.points:
            miss, passed = await _try_detours(tester, judge, criterion, list(groups))
            misses |= {criterion: miss} if miss else {}
            good += [] if miss else passed
    if "x_starts" in check.points:  # Some programs toss a coin for it.
        tossed = await _play(
            tester, check, "x_starts", some[:1] * _COIN_TOSSES, is_seeded_anew=True
        )
        misses |= first_mark_misses([*good[:1], *tossed])
    return CheckResult(misses | output_misses(tester.assignment, check, good))


def _first_question(run: Transcript) -> str:
    """When no kind of win goes right, the program often wants a name first, or another format."""
    asked = harmless("".join(run.outputs[0][-1:] if run.outputs else []).strip()[-100:])
    first = _quoted(run.script[0].lines)
    return (
        f'The test types {first} as the first move, after "{asked}". If the program wants something'
        " else there, such as a name, then it and the assignment do not agree on what is typed."
    )


async def _play(
    tester: Tester,
    check: GameCheck,
    criterion: str,
    played: Sequence[Script],
    is_seeded_anew: bool = False,
) -> list[Transcript]:
    cases = [
        {"typed": typed_lines(check.before, script), "seed": number * is_seeded_anew}
        for number, script in enumerate(played)
    ]
    seconds = [limits.PROGRAM_SECONDS] * len(cases)
    replies = await tester.ask(
        "The program", {"run": False}, cases, seconds, task=TITLES[criterion]
    )
    for reply in replies:
        tester.note_fault(reply)
    return [Transcript(check.before, *pair) for pair in zip(played, replies)]


class _GameJudge:
    def __init__(self, check: GameCheck, games: Sequence[Transcript]) -> None:
        self.check, self._prompts = check, Prompts(games)
        ended = [one for one in games if self.early_end(one) is None and self._has_stopped(one)]
        self._announcements = Announcements(ended, check.players)

    def early_end(self, run: Transcript) -> int | None:
        """How many lines it had read when it stopped asking for moves, if that was too soon."""
        for count, prompt in enumerate(run.prompts[: len(run.typed)]):
            if self._prompts.is_after_play(prompt):
                return count
        return run.lines_read if run.lines_read < len(run.typed) else None

    def mistake(self, run: Transcript) -> str:
        """What it has done wrong, as a sentence, or else nothing."""
        if run.reply.fault:
            return str(run.reply.fault)
        if (count := self.early_end(run)) is not None:
            if not count:
                return "The program ended without asking for a move."
            return f"The program stopped asking for moves after {_quoted(run.typed[:count])}."
        if not self._has_stopped(run):
            return f"After {_quoted(run.typed)}, the program asked for another move."
        wrong = self._announcements.mistake(run)
        return wrong and f"After {_quoted(run.typed)}, the program announced {wrong}."

    def signs_of_playing(self, run: Transcript) -> Iterator[tuple[int, str]]:
        """Where the output shows that a refused move has counted. That shortens a failed run."""
        steps = zip(run.script, run.outputs, run.outputs[1:], run.counts[1:])
        for entry, before, after, count in steps:
            boards = [list(filter(is_board_line, output)) for output in (before, after)]
            if entry.kind not in ("taken", "out_of_range") or (
                run.reply.fault and count == run.lines_read
            ):
                continue
            typed = _quoted(entry.lines)
            if 3 <= len(boards[1]) <= len(boards[0]) and boards[0][-len(boards[1]) :] != boards[1]:
                yield count, f"After {typed}, the program changed the board."
            elif self._announcements.asks(after[-2:]) == other(mover(entry.after.cells)):
                yield count, f"After {typed}, the program gave the turn to the other player."

    def _has_stopped(self, run: Transcript) -> bool:
        if run.reply.fault or not run.is_waiting:
            return not run.reply.fault
        return self._prompts.is_after_play(run.prompts[-1]) or _has_restarted(run)


def _has_restarted(run: Transcript) -> bool:
    """Some programs give the result, and then start a new game unasked."""
    usual = next(out for one, out in zip(run.script, run.outputs[1:]) if one.kind == "move")
    outputs = run.outputs[0], usual, run.outputs[-1]
    boards = [list(filter(is_board_line, output)) for output in outputs]
    # A game that goes on would show its marks. With no board, a result makes the output longer.
    opening, turn, closing = boards if boards[1] else outputs
    size = min(len(opening), len(turn))
    is_told_apart = opening[-size:] != turn[-size:] if boards[1] else size < len(closing)
    return size > 0 and is_told_apart and closing[-size:] == opening[-size:]


def _judge_whole_games(
    judge: _GameJudge, runs: Iterable[Transcript]
) -> tuple[dict[str, Miss], list[Transcript]]:
    """The misses, and the runs that were right. One mistake costs one criterion, where it can."""
    misses, excused, good = dict[str, Miss](), dict[str, Miss](), []
    soonest: tuple[int, Miss] | None = None
    for run in runs:
        end, count = run.script[-1].after, judge.early_end(run)
        if not (got := judge.mistake(run)):
            good.append(run)
        elif count is not None:
            if soonest is None or count < soonest[0]:
                expected = f"Expected it to ask for a move, such as {_quoted(run.script[0].lines)}"
                soonest = count, run.miss(got, f"{expected}, since the game is not over.", count)
            excused.setdefault(end.topic, soonest[1])
        elif end.topic not in misses:
            is_known = end.topic == "ninth_move" and end.lines & misses.keys()
            why = "a draw" if end.result == DRAW else f"a win for {end.result}"
            miss = run.miss(got, f"Expected the game to end there, with {why}.")
            (excused if is_known else misses).setdefault(end.topic, miss)
    if soonest:
        misses["ongoing"] = soonest[1]
    for topic in set(_ENDS) - {run.script[-1].after.topic for run in good} - misses.keys():
        misses[topic] = misses.get("ongoing") or excused.get(topic, NOT_REACHED)
    return misses, good


async def _try_detours(
    tester: Tester, judge: _GameJudge, criterion: str, groups: list[Alternatives]
) -> tuple[Miss | None, list[Transcript]]:
    """The shortest run that goes wrong, and the runs that were right."""
    groups.sort(key=lambda group: len(group[0]))
    played = [script for group in groups for script in group]
    runs = dict(zip(played, await _play(tester, judge.check, criterion, played)))
    failed, good = [], []
    for group in groups:
        tried = [runs[script] for script in group if script in runs]
        passed = [run for run in tried if not judge.mistake(run)]
        good += passed[:1]
        failed += [] if passed else tried[:1]
    if failed:
        return _shortest(judge, criterion, failed), good
    return NOT_REACHED if len(good) < len(groups) else None, good


def _shortest(judge: _GameJudge, criterion: str, failed: list[Transcript]) -> Miss:
    def shown(run: Transcript) -> tuple[int, str]:
        count = judge.early_end(run) or len(run.typed)
        return min([(count, judge.mistake(run)), *judge.signs_of_playing(run)])

    run = min(failed, key=lambda one: shown(one)[0])
    count, got = shown(run)
    expected = _RULES[criterion]
    if got == judge.mistake(run) and not run.reply.fault:
        entry = next(one for one in run.script if one.kind == criterion)
        ending = "a draw" if run.result == DRAW else f"a win for {run.result}"
        expected += f" Here that was {_quoted(entry.lines)}, and the whole game is then {ending}."
    miss = run.miss(got, expected, count)
    return miss if got == judge.mistake(run) else replace(miss, fault=None)


def _quoted(lines: Sequence[str]) -> str:
    return harmless(listed([f'"{line}"' for line in lines], "and"))
