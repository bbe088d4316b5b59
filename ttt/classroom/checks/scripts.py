"""Make the input for a console game: whole games, and games with refused moves or undo."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ttt.classroom.answer_key import Solved, positions
from ttt.classroom.assignments.model import Typing
from ttt.classroom.board_format import EMPTY_BOARD

_SAMPLED_GAMES = 20


@dataclass(frozen=True)
class Entry:
    """An entry is one thing that a player types. `kind` is "move", or the criterion it tests."""

    kind: str
    lines: tuple[str, ...]
    after: Solved
    square: int | None = None


Script = tuple[Entry, ...]
Alternatives = list[Script]  # A program need get only one of them right.


def whole_game(squares: Sequence[int], typing: Typing, start: Solved | None = None) -> Script:
    solved, entries = start or positions()[EMPTY_BOARD], []
    for square in squares:
        solved = solved.following[square]
        entries.append(Entry("move", tuple(typing.lines(square)), solved, square))
    return tuple(entries)


def sample(games: Sequence[Script]) -> list[Script]:
    """Pick a few games of each length, and some draws, which expose a miscounted refused move."""
    draws = [game for game in games if game[-1].after.topic == "draw"]
    return [*games[:: len(games) // _SAMPLED_GAMES + 1], *draws[:3]]


def with_taken_squares(games: Sequence[Script]) -> Iterator[Alternatives]:
    rng = random.Random(0)
    for game in games:
        for at in range(1, len(game)):
            refused = [
                replace(rng.choice(game[:at]), kind="taken", after=game[at - 1].after)
                for _ in range(rng.choice((1, 1, 2)))
            ]
            yield [(*game[:at], *refused, *game[at:])]


def with_squares_outside(
    games: Sequence[Script], typing: Typing, undo: str
) -> Iterator[Alternatives]:
    rng = random.Random(0)
    for number, game in enumerate(games):
        for lines in (one for one in typing.lines_outside() if one != [undo]):
            at = rng.randrange(len(game)) if number else 0
            refused = Entry("out_of_range", tuple(lines), _before(game, at))
            scripts = [(*game[:at], *[refused] * (1 + (number % 4 == 3)), *game[at:])]
            if len(lines) == 2:
                # A program that reads two lines may ask again for just the one that was wrong.
                wrong, move = int(lines[0] == typing.lines(0)[0]), game[at]
                half = replace(refused, lines=(*move.lines[:wrong], lines[wrong]))
                rest = replace(move, lines=move.lines[wrong:])
                scripts.append((*game[:at], half, rest, *game[at + 1 :]))
            yield scripts


def with_undo(games: Sequence[Script], typing: Typing, word: str) -> Iterator[Alternatives]:
    """Yield games in which some moves are taken back, and another is tried and taken back too."""
    rng = random.Random(0)
    for number, game in enumerate(games):
        for reached in (1, *rng.sample(range(2, len(game)), 2)):
            kept = rng.randrange(reached)
            undone = [Entry("undo", (word,), _before(game, at)) for at in range(kept, reached)]
            start = _before(game, kept)
            unfinished = [square for square, one in start.following.items() if one.following]
            detour: Script = ()
            if number and unfinished:
                detour = (*whole_game([rng.choice(unfinished)], typing, start), undone[0])
            yield [(*game[:reached], *reversed(undone), *detour, *game[kept:])]


def with_empty_undo(games: Sequence[Script], word: str) -> Iterator[Alternatives]:
    refused = Entry("empty_undo", (word,), positions()[EMPTY_BOARD])
    for game in games[:: len(games) // 4 + 1]:
        yield [(refused, *game)]
        yield [(game[0], replace(refused, kind="undo"), refused, refused, *game)]


def _before(game: Script, at: int) -> Solved:
    return game[at - 1].after if at else positions()[EMPTY_BOARD]
