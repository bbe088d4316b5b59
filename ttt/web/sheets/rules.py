"""Explain each game's complete rules, with a picture that is drawn from a real position."""

from ttt import words
from ttt.rules.catalog import rules_named
from ttt.rules.infinite import MOVE_LIMIT
from ttt.rules.moves import Move
from ttt.rules.notation import read_moves
from ttt.rules.position import Rules
from ttt.rules.state import GameState, replay
from ttt.sentences import say, say_count
from ttt.web.markup import button_html, does, escape
from ttt.web.model import Button, Sheet
from ttt.web.sheets.parts import choice, pair
from ttt.web.sheets.pictures import diagram

# Each example has its rules, moves and caption. Gomoku's shows only a corner of its board.
_EXAMPLES = {
    "classic": ("classic", "a1b1b2c1c3", say("X wins, with a line from corner to corner.")),
    "misere": ("misere", "a1b2b1c3c1", say("X has made a line, so O wins.")),
    "infinite": (
        "infinite",
        "a1b2b1c1a3a2",
        say("X is to move. The faded X, its oldest, will vanish."),
    ),
    "gomoku": ("7x7-5", "b6c6c5c4d4d5e3e4f2", say("X wins, with five in a slanting line.")),
    "gravity": (
        "gravity",
        "c6d6d5e6f6e5e4f5b6f4f3",
        say("X wins, with four in a slanting line."),
    ),
    "ultimate": (
        "ultimate",
        "f4g3c8g4a1b2d4c3g8b5e4f3g7",
        say(
            "X has won the centre. X’s last square, a top left one, sends O to the top left board."
        ),
    ),
}
_TURNS = say("Take turns to put your mark on an empty square. X goes first.")
_FULL = say("If the board fills with no such line, it is a draw.")
_DROPS = say(
    "Take turns to pick a column. Your mark falls to its lowest free square. X goes first."
)
_RULES = {
    "gravity": [
        say("The first with {run} or more in a row, across, down or slanting, wins.", run=4),
        say("Look up before you drop: your mark may give the other player a square to win on."),
        _FULL,
    ],
    "misere": [say("Whoever makes three in a row, across, down or slanting, loses."), _FULL],
    "infinite": [
        say("You keep three marks. When you place a fourth, your oldest vanishes."),
        say("The mark that will go fades. You cannot play on it, and it counts in no line."),
        say("Three in a row, across, down or slanting, wins."),
        say_count(
            "After {count} move with no line, it is a draw.",
            "After {count} moves with no line, it is a draw.",
            MOVE_LIMIT,
        ),
    ],
    "ultimate": [
        say(
            "There are nine small boards. The place of your square within its board sends the"
            " other player to the board in the same place."
        ),
        say("Three in a row wins a small board. A board that is won or full is closed."),
        say("If you are sent to a closed board, play in any open one. So does the first move."),
        say("Three small boards in a row win the game. A full board with no line is nobody’s."),
        say("When no board is left, it is a draw. Having won more boards does not count."),
    ],
}


def rules_sheet(name: str) -> Sheet:
    rules = rules_named(name)
    title = words.title(rules)
    back = Button(say("All games"), "open", "rules")
    play = Button(say("Play"), "rules", name, main=True)
    html = rules_html(rules) + pair(button_html(back), button_html(play))
    return Sheet(say("How to play {game}", game=title), html)


def rules_html(rules: Rules, has_tutorial: bool = True) -> str:
    game, caption = _example(rules)
    lines = _RULES.get(rules.family) or [_line_rule(rules), _FULL]
    turns = _DROPS if game.marks_fall else _TURNS
    items = "".join([f"<li>{escape(line)}</li>" for line in [turns] + lines])
    figure = f"<figure>{diagram(game)}<figcaption>{escape(caption)}</figcaption></figure>"
    learn = choice(does("tutorial"), say("Learn in five moves"))
    learn = learn if has_tutorial and rules.name == "ultimate" else ""
    return figure + learn + f'<ul class="rules">{items}</ul>'


def _line_rule(rules: Rules) -> str:
    if rules.family != "grid":
        return words.goal(rules)
    run = rules.run
    if run == max(rules.rows, rules.cols):
        return say("The first with {run} in a row, across, down or slanting, wins.", run=run)
    return say("The first with {run} or more in a row, across, down or slanting, wins.", run=run)


def _example(rules: Rules) -> tuple[GameState, str]:
    """Return an example position and its caption.

    On a board of the player's own size, X wins along the longer side, with O's marks next to X's.
    """
    if rules.name in _EXAMPLES:
        name, moves, caption = _EXAMPLES[rules.name]
        return replay(name, read_moves(moves)), caption
    if rules.family != "grid":
        return GameState(rules.name), say("The empty board.")
    pairs = [(index % 2, index // 2) for index in range(2 * rules.run - 1)]
    line = [Move(*pair) if rules.cols >= rules.rows else Move(pair[1], pair[0]) for pair in pairs]
    return replay(rules.name, line), say("X wins, with {run} in a row.", run=rules.run)
