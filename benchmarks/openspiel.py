"""Play our games in OpenSpiel, and use its Monte Carlo bot as an opponent."""

from typing import Any

from ttt import DRAW, GameState, Move
from ttt.rules.position import Rules

_UCT = 1.4
_MEMORY_MB = 1000


class OpenSpielGame:
    """This class holds a game in OpenSpiel, and translates between its actions and our moves.

    In OpenSpiel's ultimate, a free choice of board is a separate action.
    """

    def __init__(self, rules: Rules) -> None:
        self.game = _load(rules)
        self.state = self.game.new_initial_state()
        self._cols = rules.cols
        self._ultimate = rules.family == "ultimate"
        self._has_columns = GameState(rules.name).marks_fall
        self._board = 0

    def add_move(self, move: Move) -> None:
        if not self._ultimate:
            self.state.apply_action(move.col + (0 if self._has_columns else move.row * self._cols))
            return
        if self._is_choosing():
            self.state.apply_action(move.row // 3 * 3 + move.col // 3)
        self._board = move.row % 3 * 3 + move.col % 3
        self.state.apply_action(self._board)

    def legal_moves(self) -> list[Move]:
        actions = self.state.legal_actions()
        if not self._is_choosing():
            return sorted(self._move(self._board, action) for action in actions)
        return sorted(
            self._move(board, action)
            for board in actions
            for action in self.state.child(board).legal_actions()
        )

    def winner(self) -> str | None:
        if not self.state.is_terminal():
            return None
        return {1: "X", 0: DRAW, -1: "O"}[self.state.returns()[0]]

    def ask(self, bot: Any) -> Move:
        """Return the bot's move. A free choice is two actions, and the bot searches for each."""
        action = bot.step(self.state)
        if self._is_choosing():
            return self._move(action, bot.step(self.state.child(action)))
        return self._move(self._board, action)

    def _is_choosing(self) -> bool:
        if not self._ultimate or self.state.is_terminal():
            return False
        return "Choose" in self.state.action_to_string(self.state.legal_actions()[0])

    def _move(self, board: int, action: int) -> Move:
        if self._ultimate:
            return Move(board // 3 * 3 + action // 3, board % 3 * 3 + action % 3)
        if self._has_columns:  # The square comes from OpenSpiel's own drawing of the board.
            column = [row[action] for row in str(self.state).split()]
            return Move(column.count(".") - 1, action)
        return Move(*divmod(action, self._cols))


def mcts_move(game: GameState, seed: int, simulations: int, seconds: float = -1) -> Move:
    """Return the move of the C++ MCTSBot, with one rollout and its solver on.

    If `seconds` is -1, there is no time limit.
    """
    spiel = OpenSpielGame(game.rules)
    for move in game.moves:
        spiel.add_move(move)
    pyspiel = _pyspiel()
    rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
    bot = pyspiel.MCTSBot(
        spiel.game,
        rollouts,
        _UCT,
        simulations,
        _MEMORY_MB,
        solve=True,
        seed=seed,
        verbose=False,
        max_wall_clock_time=seconds,
    )
    return spiel.ask(bot)


def _load(rules: Rules) -> Any:
    named = {
        "classic": "tic_tac_toe",
        "misere": "misere(game=tic_tac_toe())",
        "ultimate": "ultimate_tic_tac_toe",
        "gomoku": "gomoku",
        "gravity": "connect_four",
    }
    grid = f"mnk(m={rules.cols},n={rules.rows},k={rules.run})"
    return _pyspiel().load_game(named.get(rules.name, grid))


def _pyspiel() -> Any:
    """Import OpenSpiel on first use, because only `scripts/test.py --full` installs it."""
    import pyspiel

    return pyspiel
