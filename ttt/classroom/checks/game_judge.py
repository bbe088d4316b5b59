"""Judge whether one run of a console game has kept to the rules.

The program must go on asking until the move that ends the game, and then stop asking for moves.
That check needs no reading of the output, so the words and the board may be the student's own.
"""

from collections.abc import Iterator, Sequence

from ttt.classroom.assignments.model import GameCheck
from ttt.classroom.board_format import mover
from ttt.classroom.checks.announcements import Announcements, board_lines
from ttt.classroom.checks.output import has_only_the_right_words
from ttt.classroom.checks.transcripts import Prompts, Transcript
from ttt.classroom.text import harmless, listed
from ttt.rules.marks import other


class GameJudge:
    def __init__(self, check: GameCheck, games: Sequence[Transcript]) -> None:
        """Learn the prompts and announcements from `games`, which have only legal moves."""
        self.check, self._prompts = check, Prompts(games)
        ended = [one for one in games if self.early_end(one) is None and self._has_stopped(one)]
        self._announcements = Announcements(ended, check.players)
        self._announces_well = not any(map(self.wrong_announcement, ended))

    def early_end(self, run: Transcript) -> int | None:
        """Return how many lines were read if the program stopped asking too soon, or else None."""
        for count, prompt in enumerate(run.prompts[: len(run.typed)]):
            if self._prompts.is_after_play(prompt):
                return count
        return run.lines_read if run.lines_read < len(run.typed) else None

    def mistake(self, run: Transcript) -> str:
        """Describe how the program failed, or ended the game too soon or too late, or return ""."""
        if run.reply.fault:
            return str(run.reply.fault)
        if (count := self.early_end(run)) is not None:
            if not count:
                return "The program ended without asking for a move."
            return f"The program stopped asking for moves after {quoted(run.typed[:count])}."
        if not self._has_stopped(run):
            return f"After {quoted(run.typed)}, the program asked for another move."
        return ""

    def wrong_announcement(self, run: Transcript) -> str:
        """Describe the wrong result that an otherwise correct run announces, or return ""."""
        wrong = self._announcements.mistake(run)
        if not wrong or has_only_the_right_words(self.check, run):
            return ""
        return f"After {quoted(run.typed)}, the program announced {wrong}."

    def detour_mistake(self, run: Transcript) -> str:
        """Describe the mistake in a run with refused moves or undo, or return "".

        A wrong announcement counts only if the program announces ordinary games correctly.
        """
        return self.mistake(run) or (self.wrong_announcement(run) if self._announces_well else "")

    def signs_of_playing(self, run: Transcript) -> Iterator[tuple[int, str]]:
        """Yield each point where the output shows that a refused move was played.

        Each is a count of typed lines, with a sentence. A failed run is shown only that far.
        """
        steps = zip(run.script, run.outputs, run.outputs[1:], run.counts[1:])
        for entry, before, after, count in steps:
            has_crashed = run.reply.fault and count == run.lines_read
            if entry.kind not in ("taken", "out_of_range") or has_crashed:
                continue
            old, new = (board_lines(output) for output in (before, after))
            why = "was taken already" if entry.kind == "taken" else "is off the board"
            typed = f"{quoted(entry.lines)}, which {why}"
            if 3 <= len(new) <= len(old) and old[-len(new) :] != new:
                yield count, f"After {typed}, the program changed the board."
            elif self._announcements.asks(after[-2:]) == other(mover(entry.after.cells)):
                yield count, f"After {typed}, the program gave the turn to the other player."

    def _has_stopped(self, run: Transcript) -> bool:
        if run.reply.fault or not run.is_waiting:
            return not run.reply.fault
        return self._prompts.is_after_play(run.prompts[-1]) or _has_restarted(run)


def _has_restarted(run: Transcript) -> bool:
    """Say whether the program gave the result, and then started a new game without asking."""
    usual = next(out for one, out in zip(run.script, run.outputs[1:]) if one.kind == "move")
    outputs = run.outputs[0], usual, run.outputs[-1]
    boards = [board_lines(output) for output in outputs]
    # A game that goes on would show its marks. With no board, a result makes the output longer.
    opening, turn, closing = boards if boards[1] else outputs
    size = min(len(opening), len(turn))
    is_told_apart = opening[-size:] != turn[-size:] if boards[1] else size < len(closing)
    return size > 0 and is_told_apart and closing[-size:] == opening[-size:]


def quoted(lines: Sequence[str]) -> str:
    return harmless(listed([f'"{line}"' for line in lines], "and"))
