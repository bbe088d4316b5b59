"""The message beside the board, and the buttons under it."""

from ttt import words
from ttt.rules.marks import other
from ttt.rules.moves import Move
from ttt.rules.notation import square_name
from ttt.rules.state import GameState
from ttt.sentences import joined, say
from ttt.web.activity import Caption
from ttt.web.model import Button, Card
from ttt.web.present.board import destination
from ttt.web.scene import Scene

_NUDGES = (
    ("←", say("Aim left"), 0, -1),
    ("↑", say("Aim up"), -1, 0),
    ("↓", say("Aim down"), 1, 0),
    ("→", say("Aim right"), 0, 1),
)


def present_card(scene: Scene, caption: Caption) -> Card:
    """The most pressing message, with what is pinned, and each button once."""
    game, notes = scene.activity.game, scene.notes
    if notes.aimed:
        return _aiming(game, notes.aimed)
    usual, passing = _usual(scene, caption.card), notes.card or Card("", [])
    is_pointing = notes.pointed and scene.activity.is_players_turn
    sends = _sends(game, notes.pointed) if notes.pointed and is_pointing else ""
    text = passing.text or sends or usual.text or notes.legend
    labels = [button.label for button in usual.buttons]
    added = [button for button in passing.buttons if button.label not in labels]
    return Card(joined(text, caption.pinned), added + usual.buttons)


def _usual(scene: Scene, card: Card) -> Card:
    if not scene.shows_game:
        return card
    match = scene.tab.match
    text = joined(_reminder(match.game), card.text)
    if scene.outdated:
        return Card(text, card.buttons + [Button(say("Reload"), "reload")])
    if scene.update_ready and (match.game.winner() is not None or not match.is_begun):
        text = joined(text, say("A new version is ready."))
        return Card(text, card.buttons + [Button(say("Update"), "reload")])
    return Card(text, card.buttons)


def _reminder(game: GameState) -> str:
    """The goal, until both sides have moved. Misère looks like classic, so there it stays."""
    if game.winner() is not None:
        return words.ending(game) if game.rules.family == "misere" else ""
    is_new = game.rules.name != "classic" and len(game.moves) < 2
    return words.goal(game.rules) if is_new or game.rules.family == "misere" else ""


def _aiming(game: GameState, aimed: Move) -> Card:
    """Big buttons that move the aim and confirm it, for cells too small to hit twice."""
    buttons = []
    for arrow, name, down, across in _NUDGES:
        row, col = (aimed.row + down) % game.rules.rows, (aimed.col + across) % game.rules.cols
        buttons.append(Button(arrow, "nudge", square_name(Move(row, col)), spoken=name))
    square = square_name(aimed)
    if aimed not in game.legal_moves():
        return Card(say("You cannot play {square}. Aim at a free square.", square=square), buttons)
    buttons.insert(2, Button(say("Play {square}", square=square), "play", square, main=True))
    return Card(
        _sends(game, aimed) or say("Touch {square} again to play it.", square=square), buttons
    )


def _sends(game: GameState, move: Move) -> str:
    where = destination(game, move)[1]
    if not where:
        return ""
    square, mark = square_name(move), other(game.current_player)
    return say("{square} sends {mark} to {board}.", square=square, mark=mark, board=where)
