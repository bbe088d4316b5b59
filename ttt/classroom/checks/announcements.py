"""Whether a console game announces the right result, when the words are the student's own.

The program is compared with itself. What it usually prints after a draw must not follow a win, and
the other way round. That works in any language. A few English words catch a program that is always
wrong in the same way. A program that announces nothing is not wrong.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import product, zip_longest

from ttt.classroom.checks.transcripts import Transcript
from ttt.rules.marks import DRAW, O, X, other

_WORD = re.compile(r"[^\W\d_xo]")  # A line with no such letter is part of a board.
_WIN = re.compile(r"\b(won|winner|victory)\b|\bwins?\b(?!\W*\d)")
_SCORE = re.compile(r"\b0\b")
_DRAW = re.compile(r"\b(draw|drawn|tie|tied|stalemate)\b(?!\W*\d)")
_LOSS = re.compile(r"\b(loses?|lost|loser)\b")
_NOBODY = re.compile(r"\b(no\w*|neither|any\w+|every\w+|both|draw|tie|cat)\b|n't")
_NUMBER = re.compile(r"\d\d+|[3-9]")  # Smaller ones may be players.


def is_board_line(line: str) -> bool:
    return not _WORD.search(line.lower())


class Announcements:
    def __init__(self, games: Collection[Transcript], players: Sequence[str]) -> None:
        """`games` are whole games that the program has ended at the right move."""
        turns = {
            mark: {_sentences(output) for game in games for output in game.outputs[first:-1:2]}
            for first, mark in enumerate((X, O))
        }
        self._ordinary = {line for mark in turns for turn in turns[mark] for line in turn}
        self._names = _names(turns)
        self._has_learnt_names = bool(self._names)
        self._names = self._names or dict(zip((X, O), ({name.lower()} for name in players)))
        self._usual, self._ever = {}, {}
        for result in (X, O, DRAW):
            chosen = [one for one in games if one.result == result and not _is_ninth_move(one)]
            counts = Counter(line for game in chosen for line in self._closing(game))
            self._ever[result] = set(counts)
            self._usual[result] = {line for line in counts if counts[line] > len(chosen) / 2}

    def asks(self, output: list[str]) -> str:
        """The player whom `output` names, if it names just one."""
        tokens = _tokens(_sentences(output))
        named = [mark for mark in (X, O) if tokens & self._names[mark]]
        return named[0] if len(named) == 1 and self._has_learnt_names else ""

    def mistake(self, game: Transcript) -> str:
        """What the program has wrongly announced, in a few words, or else nothing."""
        said = self._closing(game)
        if game.result == DRAW:
            return "a win" * self._calls_it_a_win(said)
        if self._calls_it_a_draw(said, game.result):
            return "a draw"
        return "the wrong winner" * self._names_the_loser(said, game.result)

    def _closing(self, game: Transcript) -> set[str]:
        return set(_sentences(game.outputs[-1])) - self._ordinary

    def _is_like(self, said: set[str], result: str, unlike: str) -> bool:
        """Whether it has every line that sets the first result apart from the second."""
        telling = self._usual[result] - self._usual[unlike]
        return bool(telling) and telling <= said

    def _calls_it_a_win(self, said: set[str]) -> bool:
        has_no_words_of_its_own = said <= self._usual[X] | self._usual[O]
        is_plain_win = any(_WIN.search(line) and not _DRAW.search(line) for line in said)
        is_like_a_win = self._is_like(said, X, O) or self._is_like(said, O, X)
        is_odd_winner = any(map(self._has_an_odd_winner, said))
        return is_like_a_win or is_odd_winner or (has_no_words_of_its_own and is_plain_win)

    def _has_an_odd_winner(self, line: str) -> bool:
        """Such as "Player -1 wins", from a program that otherwise names players 1 and 2."""
        words = line.split()
        only_x, only_o = self._usual[X] - self._usual[O], self._usual[O] - self._usual[X]
        for first, second in product(only_x, only_o):
            pairs = list(zip_longest(first.split(), second.split()))
            shared = [one for one, twin in pairs if one == twin]
            is_pattern = _WIN.search(" ".join(shared)) and not _SCORE.search(first)
            if is_pattern and set(shared) <= set(words) and len(words) <= len(pairs):
                return not _NOBODY.search(line)
        return False

    def _calls_it_a_draw(self, said: set[str], winner: str) -> bool:
        if any(_DRAW.search(line) and not _WIN.search(line) for line in said):
            return True
        return self._is_like(said, DRAW, winner) and not self._is_like(said, winner, DRAW)

    def _names_the_loser(self, said: set[str], winner: str) -> bool:
        loser = other(winner)
        named = _tokens(line for line in said if _WIN.search(line) and not _LOSS.search(line))
        if named & self._names[loser] and not named & self._names[winner]:
            return True
        # It usually names the winner, but these same words also follow wins by the other player.
        is_unclear = (
            bool(named and self._usual[winner] - self._usual[loser]) and said <= self._ever[loser]
        )
        is_wrong = is_unclear or self._is_like(said, loser, winner)
        return is_wrong and not self._is_like(said, winner, loser)


def _is_ninth_move(game: Transcript) -> bool:
    return game.script[-1].after.topic == "ninth_move"


def _sentences(output: list[str]) -> tuple[str, ...]:
    return tuple(filter(None, map(_sentence, output)))


@lru_cache(maxsize=4096)
def _sentence(line: str) -> str:
    return "" if is_board_line(line) else _NUMBER.sub("#", " ".join(line.lower().split()))


def _tokens(lines: Iterable[str]) -> set[str]:
    """Its words. "Player 1" counts as one too, since a 1 alone may be a square."""
    text = "\n".join(lines)
    numbers = re.findall(r"player\W{0,2}(\w+)", text)
    return {*re.findall(r"\w+", text), *(f"player {number}" for number in numbers)}


def _names(turns: dict[str, set[tuple[str, ...]]]) -> dict[str, set[str]]:
    """What it calls each player: the words in all their prompts, and in none of the other's."""
    tokens = {mark: list(map(_tokens, turns[mark])) or [set()] for mark in turns}
    names = {
        mark: set.intersection(*tokens[mark]).difference(*tokens[other(mark)]) for mark in turns
    }
    return names if all(names.values()) else {}
