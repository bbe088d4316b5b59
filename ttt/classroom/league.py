"""Play games between bots and levels, and add up the league table."""

import random
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass

from ttt.classroom.faults import FaultError
from ttt.classroom.players import Player
from ttt.rules.marks import DRAW, O, X, other
from ttt.rules.notation import write_moves
from ttt.rules.state import GameState

# Each bot has an interpreter to itself, and a Chromebook has no room for thirty.
RUNNING_AT_ONCE = 6


@dataclass(frozen=True)
class Played:
    """This record holds a finished game. If it has a `fault`, the player to move has lost."""

    names: dict[str, str]  # It maps each mark to its player's name.
    rules: str
    moves: str
    result: str
    fault: FaultError | None = None

    @property
    def game(self) -> GameState:
        """Replay the game. Only its moves are stored, since a league has thousands of games."""
        return GameState.from_moves(self.moves, self.rules)


@dataclass
class Standing:
    """A standing is one player's row in the league table."""

    name: str
    won: int = 0
    drawn: int = 0
    lost: int = 0
    faults: int = 0

    @property
    def points(self) -> float:
        return self.won + self.drawn / 2


async def play_game(
    x: Player,
    o: Player,
    rules: str,
    seed: int,
    watch: Callable[[GameState], None] = lambda game: None,
) -> Played:
    """Play one game. `watch` is called at the start, and after each move."""
    game, names = GameState(rules), {X: x.name, O: o.name}
    watch(game)
    while (result := game.winner()) is None:
        try:
            game.add_move(await (x if game.current_player == X else o).move(game, seed))
        except FaultError as fault:
            return Played(names, rules, write_moves(game.moves), other(game.current_player), fault)
        watch(game)
    return Played(names, rules, write_moves(game.moves), result)


async def whole_league(
    players: Sequence[Player],
    rules: str,
    games: int,
    seed: int,
    progress: Callable[[int, int], None],
) -> list[Played]:
    """Play every game of a league, and then call each player's `rest`.

    `progress` gets the number of games so far, and the total.
    """
    played, total = list[Played](), len(players) * (len(players) - 1) // 2 * games
    try:
        progress(0, total)
        async for one in play_league(players, rules, games, seed):
            played.append(one)
            progress(len(played), total)
    finally:
        for player in players:
            await player.release()
    return played


async def play_league(
    players: Sequence[Player], rules: str, games: int, seed: int
) -> AsyncIterator[Played]:
    """Yield a league's games. Each pair of players plays `games` games, and swaps marks.

    To save memory, the players are taken in batches. A batch keeps running while each later player
    plays it in turn. The caller must call every player's `rest` at the end.
    """
    seeds = random.Random(seed)
    for first in range(0, len(players), RUNNING_AT_ONCE - 1):
        batch = range(len(players))[first : first + RUNNING_AT_ONCE - 1]
        for opponent in range(first + 1, len(players)):
            for member in batch[: opponent - first]:
                for number in range(games):
                    # With an odd number of games, the extra game as X is shared out evenly.
                    x, o = (
                        (member, opponent)
                        if (number + opponent - member) % 2
                        else (opponent, member)
                    )
                    yield await play_game(players[x], players[o], rules, seeds.getrandbits(30))
            if opponent not in batch:
                await players[opponent].release()
        for member in batch:
            await players[member].release()


def standings(names: Sequence[str], games: Sequence[Played]) -> list[Standing]:
    """Return the league table, sorted by most points and then by fewest faults."""
    table = {name: Standing(name) for name in names}
    for played in games:
        if played.result == DRAW:
            for name in played.names.values():
                table[name].drawn += 1
        else:
            table[played.names[played.result]].won += 1
            loser = table[played.names[other(played.result)]]
            loser.lost += 1
            loser.faults += played.fault is not None
    return sorted(table.values(), key=lambda row: (-row.points, row.faults))
