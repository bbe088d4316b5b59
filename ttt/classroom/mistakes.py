"""What is wrong with one answer, in a student's words; and which mistakes are worth showing."""

from collections import Counter
from dataclasses import dataclass

from ttt.classroom.answer_key import WIN, Solved
from ttt.classroom.faults import FaultError
from ttt.rules.marks import DRAW, EMPTY, O, X, other
from ttt.rules.moves import Move
from ttt.rules.notation import square_name
from ttt.rules.state import GameState

SHOWN = 3
_MEANINGS = {
    X: '"X", since X has won',
    O: '"O", since O has won',
    DRAW: '"?", since it is a draw',
    EMPTY: 'None or " ", since the game goes on',
}


@dataclass(frozen=True)
class WrongAnswer:
    game: GameState
    got: str
    expected: str
    kind: object  # Mistakes of one kind probably have one cause.
    foresight: int = 0  # How many moves ahead one must look to see it.
    played: Move | None = None
    good: tuple[Move, ...] = ()
    fault: FaultError | None = None


def wrong_result(solved: Solved, answer: str | FaultError) -> WrongAnswer | None:
    result = solved.game.winner() or EMPTY
    expected = f"Expected {_MEANINGS[result]}."
    if isinstance(answer, FaultError):
        return WrongAnswer(solved.game, str(answer), expected, _kind(answer), fault=answer)
    if answer == result:
        return None
    got = (
        "winner said that the game goes on." if answer == EMPTY else f'winner returned "{answer}".'
    )
    lines = solved.game.winning_lines()
    direction = [(line[1].row - line[0].row, line[1].col - line[0].col) for line in lines[:1]]
    return WrongAnswer(solved.game, got, expected, (answer, result == DRAW, *direction))


def wrong_move(solved: Solved, answer: Move | FaultError) -> WrongAnswer | None:
    if isinstance(answer, Move) and solved.keeps_value(answer):
        return None
    game, mover = solved.game, solved.game.current_player
    at_once = tuple(move for move, one in solved.following.items() if one.game.winner() == mover)
    good = at_once or tuple(filter(solved.keeps_value, solved.following))
    good = good if len(good) < len(solved.following) else ()
    expected = _advice(solved, good)
    if isinstance(answer, FaultError):
        return WrongAnswer(game, str(answer), expected, _kind(answer), good=good, fault=answer)
    after = solved.following[answer]
    if after.value == WIN:
        how = "at once" if after.plies == 1 else "by force"
        cost, foresight = f"lets {other(mover)} win {how}", after.plies + 1
    else:
        cost, foresight = "only draws", solved.plies
    foresight = min(foresight, solved.plies) if solved.value == WIN else foresight
    got = f"As {mover}, choose played {square_name(answer)}, which {cost}."
    return WrongAnswer(game, got, expected, (solved.value, foresight), foresight, answer, good)


def simplest(mistakes: list[WrongAnswer]) -> list[WrongAnswer]:
    """The simplest of each kind come before the second simplest of any. A fault shows once."""
    ordered = sorted(mistakes, key=lambda one: (one.foresight, len(one.game.moves)))
    seen: Counter[object] = Counter()
    turns = []
    for mistake in ordered:
        seen[mistake.kind] += 1
        turns.append(seen[mistake.kind])
    worthy = [index for index, one in enumerate(ordered) if turns[index] == 1 or not one.fault]
    chosen = sorted(worthy, key=turns.__getitem__)[:SHOWN]
    return [ordered[index] for index in sorted(chosen)]


def _kind(fault: FaultError) -> object:
    return fault.kind, fault.line


def _advice(solved: Solved, good: tuple[Move, ...]) -> str:
    if not good:
        return "Expected any free square."
    *others, last = map(square_name, good)
    squares = f"{', '.join(others)} or {last}" if others else last
    winning = "wins at once" if solved.plies == 1 else "wins by force"
    return f"Expected {squares}, which {winning if solved.value == WIN else 'holds the draw'}."
