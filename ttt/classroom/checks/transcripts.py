"""Record a run of a console game: what was typed, what it printed, and where it asked."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple

from ttt.classroom.checks.results import Miss, shown_print
from ttt.classroom.checks.scripts import Script
from ttt.classroom.student import Reply
from ttt.classroom.text import printed_lines

_NOT_WORDS = re.compile(r"(?<![a-z])[xo]+(?![a-z])|[\W\d_]")  # Marks and squares vary.
_ANOTHER_GAME = re.compile("playagain|replay|rematch|anothergame|newgame")


class Prompt(NamedTuple):
    """A prompt is a request for input, known by its line of code, its callers and its words."""

    line: str
    callers: str
    words: str


class Transcript:
    def __init__(self, before: Sequence[str], script: Script, reply: Reply) -> None:
        """Record the reply to a script. `before` has the lines typed before the first move."""
        self.script, self.reply, self.result = script, reply, script[-1].after.result
        self.typed = typed_lines(before, script)
        # These count the lines typed by the start of play, and after each entry.
        self.counts = list(accumulate((len(one.lines) for one in script), initial=len(before)))
        answer = reply.answer if isinstance(reply.answer, dict) else {}
        questions = answer.get("questions")
        self.prompts = list(map(_prompt, questions if isinstance(questions, list) else []))
        self.is_waiting = bool(answer.get("is_waiting")) and bool(self.prompts)
        self.has_paused = bool(answer.get("has_paused"))  # It paused after its last input.
        self.lines_read = len(reply.printed) - 1

    @cached_property
    def outputs(self) -> list[list[str]]:
        """Return the lines printed before the first move, and after each entry that was read."""
        return [
            printed_lines(self.reply.printed[at]) for at in self.counts if at <= self.lines_read
        ]

    def miss(self, got: str, expected: str, lines: int | None = None, wanted: str = "") -> Miss:
        """Return a miss that shows the run up to the output after `lines` typed lines."""
        lines = self.lines_read if lines is None else lines
        printed = map(shown_print, self.reply.printed[: lines + 1])
        transcript = tuple(zip(printed, [*self.typed[:lines], None]))
        return Miss(got, expected, self.reply.fault, transcript=transcript, wanted=wanted)


class Prompts:
    """This object tells a request for a move from a question such as "Play again?".

    It works in any language. Over many whole games, a request for a move comes mostly during play,
    and the other questions come mostly after it.
    """

    def __init__(self, games: Iterable[Transcript]) -> None:
        during, after, early = Counter[Prompt](), Counter[Prompt](), set[Prompt]()
        for game in games:
            during.update(set(game.prompts[: len(game.typed)]))
            after.update(game.prompts[len(game.typed) :])
            early.update(game.prompts[: game.counts[3]])
        self._known = {*during, *after}
        self._after_play = {
            prompt
            for prompt in self._known - early
            if after[prompt] > during[prompt] or _ANOTHER_GAME.search(prompt.words)
        }

    def is_after_play(self, prompt: Prompt) -> bool:
        if prompt in self._known:
            return prompt in self._after_play
        # After a refused move, a program that calls itself reaches the same line by another way.
        return any((prompt.line, prompt.words) == (one.line, one.words) for one in self._after_play)


def typed_lines(before: Sequence[str], script: Script) -> list[str]:
    return [*before, *(line for entry in script for line in entry.lines)]


def _prompt(question: object) -> Prompt:
    match question:
        case [[line, *callers], str(words)]:
            return Prompt(str(line), str(callers), _fixed_words(words[-200:]))
    return Prompt("", "", "")


@lru_cache(maxsize=256)
def _fixed_words(prompt: str) -> str:
    return _NOT_WORDS.sub("", prompt.lower())
