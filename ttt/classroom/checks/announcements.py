"""Check that a console game announces the right result, in words of the student's own.

The program is compared with itself. What it usually prints after a draw must not follow a win, and
the other way round. That works in any language. A few English words catch a program that is always
wrong in the same way. A program that announces nothing is not wrong.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

from ttt.classroom.checks.transcripts import Transcript
from ttt.rules.marks import DRAW, O, X, other

_WORD = re.compile(r"[^\W\d_xo]")  # A line with no such letter is part of a board.
_SCORE = re.compile(r"(?i)(?<!player )\b0\b")  # After one game, a line of scores has a 0 in it.
_NUMBER = re.compile(r"\d\d+|[3-9]")  # The numbers 0 to 2 may name players, so they stay.
_WIN = re.compile(r"\b(wins?|won|winner)\b")
_DRAW = re.compile(r"\b(draw|drawn|tie|tied|stalemate)\b")
_WINNER = (  # A player's name goes in the braces.
    r"\b{0}\W*s?( you| has| is the)? (win|won|champion|victor)"
    r"|(winner|champion|congrat\w+|well done)\W*((is|to)\W*)?(player\W*)?{0}\b"
)
_NAMELESS_WINNER = re.compile(r"(player )?[-\d?]* ?(wins|won)\W*")  # It matches "Player -1 wins!".


def is_board_line(line: str) -> bool:
    return not _WORD.search(line.lower())


def board_lines(output: Iterable[str]) -> list[str]:
    return list(filter(is_board_line, output))


def is_score_line(line: str) -> bool:
    return _SCORE.search(line) is not None


class Announcements:
    """This object learns how one program announces results, and finds wrong announcements."""

    def __init__(self, games: Collection[Transcript], players: Sequence[str]) -> None:
        """Learn from `games`, which the program has ended at the right move."""
        turns = {
            mark: {_sentences(output) for game in games for output in game.outputs[first:-1:2]}
            for first, mark in enumerate((X, O))
        }
        self._during_play = {line for mark in turns for turn in turns[mark] for line in turn}
        self._learnt_names = _names(turns)
        self._names = self._learnt_names or {X: {players[0].lower()}, O: {players[1].lower()}}
        # These map each result to the lines that close some of its games, and most of them.
        self._sometimes, self._usually = {}, {}
        for result in (X, O, DRAW):
            chosen = [one for one in games if one.result == result and not _is_ninth_move(one)]
            counts = Counter(line for game in chosen for line in self._closing(game))
            self._sometimes[result] = set(counts)
            self._usually[result] = {line for line in counts if counts[line] > len(chosen) / 2}

    def asks(self, output: list[str]) -> str:
        """Return the mark of the player whom `output` names, or "" unless it names just one."""
        tokens = _tokens(_sentences(output))
        named = [mark for mark, names in self._learnt_names.items() if tokens & names]
        return named[0] if len(named) == 1 else ""

    def mistake(self, game: Transcript) -> str:
        """Return what the program has wrongly announced, such as "a draw", or else ""."""
        said = self._closing(game)
        if game.result == DRAW:
            return "a win" if self._calls_it_a_win(said) else ""
        if self._calls_it_a_draw(said, game.result):
            return "a draw"
        return "the wrong winner" if self._names_the_loser(said, game.result) else ""

    def _closing(self, game: Transcript) -> set[str]:
        """Return the sentences that end a game, except those that also appear during play."""
        lines = [line for line in game.outputs[-1] if not is_score_line(line)]
        return set(_sentences(lines)) - self._during_play

    def _sounds_like(self, said: set[str], result: str, rather_than: str) -> bool:
        """Say whether `said` has every line that usually tells `result` from `rather_than`."""
        telling = self._usually[result] - self._usually[rather_than]
        return bool(telling) and telling <= said

    def _calls_it_a_win(self, said: set[str]) -> bool:
        if self._sounds_like(said, X, O) or self._sounds_like(said, O, X):
            return True
        is_same_as_a_win = said <= self._usually[X] | self._usually[O]
        wins = [line for line in said if _WIN.search(line) and not _DRAW.search(line)]
        return any(is_same_as_a_win or _NAMELESS_WINNER.fullmatch(line) for line in wins)

    def _calls_it_a_draw(self, said: set[str], winner: str) -> bool:
        if any(_DRAW.search(line) and not _WIN.search(line) for line in said):
            return True
        return self._sounds_like(said, DRAW, winner) and not self._sounds_like(said, winner, DRAW)

    def _names_the_loser(self, said: set[str], winner: str) -> bool:
        loser = other(winner)
        if self._says_has_won(said, loser) and not self._says_has_won(said, winner):
            return True
        # It usually tells the winners apart, but these very words also close the other's wins.
        tells_them_apart = bool(self._usually[winner] - self._usually[loser])
        is_usual = self._sounds_like(said, winner, loser)
        return tells_them_apart and not is_usual and said <= self._sometimes[loser]

    def _says_has_won(self, said: set[str], mark: str) -> bool:
        patterns = [_WINNER.format(re.escape(name)) for name in self._names[mark]]
        return any(re.search(pattern, line) for pattern in patterns for line in said)


def _is_ninth_move(game: Transcript) -> bool:
    return game.script[-1].after.topic == "ninth_move"


def _sentences(output: list[str]) -> tuple[str, ...]:
    return tuple(filter(None, map(_sentence, output)))


@lru_cache(maxsize=4096)
def _sentence(line: str) -> str:
    return "" if is_board_line(line) else _NUMBER.sub("#", " ".join(line.lower().split()))


def _tokens(lines: Iterable[str]) -> set[str]:
    """Return the words in `lines`. "player 1" is a word too, since a 1 alone may be a square."""
    text = "\n".join(lines)
    numbers = re.findall(r"player\W{0,2}(\w+)", text)
    return {*re.findall(r"\w+", text), *(f"player {number}" for number in numbers)}


def _names(turns: dict[str, set[tuple[str, ...]]]) -> dict[str, set[str]]:
    """Return each player's names: the words in all their prompts, and in none of the other's."""
    tokens = {mark: list(map(_tokens, turns[mark])) or [set()] for mark in turns}
    names = {
        mark: set.intersection(*tokens[mark]).difference(*tokens[other(mark)]) for mark in turns
    }
    return names if all(names.values()) else {}
