"""Check a function that chooses a move. Any move that keeps the game's value is right."""

from collections import deque
from dataclasses import replace

from ttt.classroom import limits
from ttt.classroom.answer_key import LOSS, WIN, Solved, move_at, positions
from ttt.classroom.assignments.model import FunctionCheck
from ttt.classroom.board_format import EMPTY_BOARD, mover
from ttt.classroom.checks.functions import call_text
from ttt.classroom.checks.results import NOT_REACHED, CheckResult, LostGame, Miss, all_printed
from ttt.classroom.checks.tester import Returned, Tester
from ttt.classroom.faults import FaultError
from ttt.classroom.league import play_game
from ttt.classroom.players import Bot, Level, legal_move
from ttt.classroom.student import Json, Reply
from ttt.classroom.text import listed
from ttt.rules.marks import DRAW, EMPTY, O, X, other
from ttt.rules.notation import square_name
from ttt.rules.state import replay

_CENTRE = 4
_SQUARES = {square_name(move_at(square)): square for square in range(9)}
_TRIES_FOR_CHANCE = 12
# One game proves little: a bot that always takes the first square beats Easy in a third of them.
_WINNING_LEAD, _LOSING_LEAD, _MOST_GAMES = 6, 4, 40


async def check_moves(tester: Tester, check: FunctionCheck) -> CheckResult:
    checked, judge = CheckResult(), _MoveJudge(tester, check)
    if check.points.keys() - {"beats_easy", "chance", "finished"}:
        checked = await judge.every_position()
    for key, find_miss in (
        ("finished", judge.finished_games),
        ("chance", judge.chance),
        ("beats_easy", judge.match_against_easy),
    ):
        if key in check.points and (miss := await find_miss()):
            checked.misses[key] = miss
    return checked


class _MoveJudge:
    def __init__(self, tester: Tester, check: FunctionCheck) -> None:
        self._tester, self._check, self._is_bot = tester, check, check.job == "bot"
        self._board = tester.assignment.board

    async def every_position(self) -> CheckResult:
        # The fullest boards come first. They get the least time, so an endless loop shows soonest.
        asked = [solved for solved in reversed(positions().values()) if solved.following]
        replies = dict(zip(asked, await self._ask(asked)))
        moves = {solved: self._square(solved, reply) for solved, reply in replies.items()}
        failures: dict[str, list[Solved]] = {}
        for solved in reversed(asked):
            square = moves.get(solved)
            for criterion in _criteria_missed(solved, square):
                failures.setdefault(criterion, []).append(solved)
        right = len(asked) - len(failures.get("best", []))
        checked = CheckResult(count=(right, len(asked)), lost=_shortest_loss(moves))
        for criterion, failed in failures.items():
            answered = [solved for solved in failed if solved in replies]
            checked.misses[criterion] = NOT_REACHED
            if answered:
                solved = min(answered, key=lambda one: _depth_of_mistake(one, moves[one]))
                checked.misses[criterion] = self._miss(criterion, solved, replies[solved])
        for solved in reversed(replies):
            after = Returned(replies[solved].answer)
            if not (self._is_bot or replies[solved].fault) and after.board != solved.cells:
                got = f"{self._check.name} left the board as {after.shown_board}."
                miss = self._wrong_answer(solved, replies[solved], "Expected it to be as it was.")
                checked.misses["unchanged"] = replace(miss, got=got)
                break
        if losing := _first_losing_position(moves):
            miss = self._miss("best", losing, replies[losing]) if losing in replies else NOT_REACHED
            checked.misses["never_loses"] = miss
        return checked

    async def finished_games(self) -> Miss | None:
        ended = [solved for solved in positions().values() if not solved.following]
        replies = await self._ask(ended)
        for solved, reply in zip(ended, replies):
            if reply.fault or Returned(reply.answer).shown != "None":
                self._tester.note_fault(reply)
                return self._wrong_answer(solved, reply, "Expected None, since the game is over.")
        return NOT_REACHED if len(replies) < len(ended) else None

    async def chance(self) -> Miss | None:
        solved = positions()[EMPTY_BOARD].following[_CENTRE]
        cases = [self._case(solved) | {"seed": seed} for seed in range(_TRIES_FOR_CHANCE)]
        seconds = [limits.seconds_for_move(solved.game)] * len(cases)
        replies = await self._tester.call(self._check, "move", cases, seconds)
        squares = [self._square(solved, reply) for reply in replies]
        if not replies or None in squares:
            return (
                self._miss("legal", solved, replies[squares.index(None)])
                if replies
                else NOT_REACHED
            )
        if len(set(squares)) > 1:
            return None
        got = f"Asked {len(cases)} times about this board, it chose the same square each time."
        expected = "Expected different squares, as random.choice gives."
        return Miss(got, expected, cells=solved.cells, played=squares[0])

    async def match_against_easy(self) -> Miss | None:
        bot = Bot(self._tester.student, limits.seconds_for_move, self._check.name)
        easy, won, lost = Level("Easy", "easy", limits.MOVE_SECONDS), 0, 0
        for number in range(_MOST_GAMES):
            self._tester.progress(f"Playing Easy: {won} won, {lost} lost", 0, 0)
            mark = (X, O)[number % 2]
            x, o = (bot, easy) if mark == X else (easy, bot)
            played = await play_game(x, o, "ultimate", number)
            if played.fault:
                self._tester.note_fault(Reply(None, [], played.fault))
                return Miss(str(played.fault), "Expected a legal move in ultimate.", played.fault)
            won, lost = won + (played.result == mark), lost + (played.result == other(mark))
            if won - lost == _WINNING_LEAD:
                return None
            if lost - won == _LOSING_LEAD:
                break
        expected = f"Expected it to get {_WINNING_LEAD} wins ahead of Easy."
        return Miss(f"It won {won} games and lost {lost}.", expected)

    def _case(self, solved: Solved) -> Json:
        return {"seed": solved.moves, "game": solved.moves, "board": solved.cells}

    async def _ask(self, asked: list[Solved]) -> list[Reply]:
        seconds = [limits.seconds_for_move(solved.game) for solved in asked]
        return await self._tester.call(self._check, "move", list(map(self._case, asked)), seconds)

    def _square(self, solved: Solved, reply: Reply) -> int | None:
        """Return the square that the function chose, or None unless that is a legal move."""
        self._tester.note_fault(reply)
        value = Returned(reply.answer).value
        square = _SQUARES.get(str(value)) if self._is_bot else value
        return square if type(square) is int and square in solved.following else None

    def _name(self, square: int) -> str:
        return square_name(move_at(square)) if self._is_bot else repr(self._board.places[square])

    def _miss(self, criterion: str, solved: Solved, reply: Reply) -> Miss:
        square, good = self._square(solved, reply), _good_squares(criterion, solved)
        goal = "wins at once" if solved.plies == 1 else "wins by force"
        goal = goal if solved.value == WIN else "holds the draw"
        names = listed(list(map(self._name, good))) if good else "any free square"
        expected = f"Expected {names}" + f", which {goal}" * (bool(good) and criterion != "centre")
        miss = replace(self._wrong_answer(solved, reply, f"{expected}."), good=good)
        if square is None:
            return miss
        after = solved.following[square]
        how = "at once" if after.plies == 1 else "by force"
        cost = f"lets {mover(after.cells)} win {how}" if after.value == WIN else "only draws"
        got = f"As {mover(solved.cells)}, {self._check.name} played {self._name(square)}"
        return replace(
            miss, got=got + f", which {cost}" * (criterion != "centre") + ".", played=square
        )

    def _wrong_answer(self, solved: Solved, reply: Reply, expected: str) -> Miss:
        returned, name = Returned(reply.answer), self._check.name
        got = str(reply.fault or f"{name} returned {returned.shown}.")
        if self._is_bot and isinstance(move := legal_move(solved.game, reply, name), FaultError):
            got = str(move)
        calls = () if self._is_bot else (call_text(self._check, self._board, self._case(solved)),)
        return Miss(
            got, expected, reply.fault, solved.cells, calls=calls, printed=all_printed(reply)
        )


def _criteria_missed(solved: Solved, square: int | None) -> list[str]:
    missed = ["legal"] * (square is None)
    missed += ["centre"] * (_CENTRE in solved.following and square != _CENTRE)
    if square is None or not solved.keeps_value(square):
        can_win = solved.value == WIN and solved.plies == 1
        is_threatened = any(
            one.value == WIN and one.plies == 1 for one in solved.following.values()
        )
        must_block = is_threatened and not can_win and solved.value != LOSS
        missed += ["best"] + ["takes_wins"] * can_win + ["blocks"] * must_block
    return missed


def _good_squares(criterion: str, solved: Solved) -> tuple[int, ...]:
    """Return the squares to name as the right answer, or none if all moves are equally good."""
    if criterion in ("legal", "centre"):
        return (_CENTRE,) * (criterion == "centre")
    at_once = tuple(square for square, one in solved.following.items() if one.lines)
    good = at_once or tuple(filter(solved.keeps_value, solved.following))
    return good if len(good) < len(solved.following) else ()


def _depth_of_mistake(solved: Solved, square: int | None) -> int:
    """Return how many moves ahead a player must look to see that `square` is a mistake."""
    if square is None or solved.keeps_value(square):
        return 0
    after = solved.following[square]
    punished = after.plies + 1 if after.value == WIN else solved.plies
    return min(punished, solved.plies) if solved.value == WIN else punished


def _games_against(moves: dict[Solved, int | None]) -> list[tuple[Solved, str, list[int]]]:
    """Return each position that the bot can reach, with its mark and the shortest way there."""
    empty = positions()[EMPTY_BOARD]
    queue: deque[tuple[Solved, str, list[int]]] = deque([(empty, O, []), (empty, X, [])])
    reached, seen = [], set()
    while queue:
        solved, mark, line = queue.popleft()
        reached.append((solved, mark, line))
        for square, after in solved.following.items():
            is_played = mover(solved.cells) != mark or square == moves.get(solved)
            if is_played and (after, mark) not in seen:
                seen.add((after, mark))
                queue.append((after, mark, [*line, square]))
    return reached


def _shortest_loss(moves: dict[Solved, int | None]) -> LostGame | None:
    for solved, mark, line in _games_against(moves):
        if solved.result not in (EMPTY, DRAW, mark):
            return LostGame(replay("classic", map(move_at, line)), mark)
    return None


def _first_losing_position(moves: dict[Solved, int | None]) -> Solved | None:
    """Return the first position that the bot reaches in which it fails or plays a losing move."""
    for solved, mark, _ in _games_against(moves):
        if solved.following and mover(solved.cells) == mark:
            square = moves.get(solved)
            if square is None or solved.following[square].value == WIN:
                return solved
    return None
