"""What the page says that the player can do next."""

from typing import TYPE_CHECKING

from ttt import words
from ttt.levels import LEVELS
from ttt.match.setup import HUMAN, LINK
from ttt.rules.marks import DRAW, X, other
from ttt.rules.moves import Move
from ttt.rules.notation import square_name
from ttt.web.scene import Card
from ttt.web.view.overlay import boards_after

if TYPE_CHECKING:
    from ttt.match.match import Match
    from ttt.rules.state import GameState
    from ttt.web.scene import Notes, Scene

_NUDGES = (("←|Aim left", 0, -1), ("↑|Aim up", -1, 0), ("↓|Aim down", 1, 0), ("→|Aim right", 0, 1))
_REVIEW = ("Review", "review")


def turn_detail(scene: "Scene") -> str:
    """The few words after `X to move` or `X wins`."""
    match, winner = scene.match, scene.game.winner()
    timeline, (_, opponent, you) = match.timeline, match.setup
    if scene.puzzle:
        return scene.puzzle.verdict
    if winner == DRAW:
        return ""
    if timeline.shown < timeline.played or not (timeline.at_end or match.is_players_turn):
        shown = timeline.shown
        return f"after move {shown} of {len(timeline.line)}" if shown else "at the start"
    if opponent == HUMAN:
        swapped = match.settings.take_turns or you != X
        mover = winner or scene.game.current_player
        return f"Player {1 if mover == you else 2}" if swapped else ""
    if winner is not None:
        return "You win!" if winner == you else "Not this time"
    if match.is_players_turn:
        return "Your turn"
    return "Thinking…" if opponent in LEVELS else "Your friend’s turn"


def card_for(scene: "Scene", notes: "Notes") -> Card:
    """The most pressing message. One that has no buttons leaves the usual ones in place."""
    if notes.aimed:
        return _aiming(scene.game, notes.aimed)
    usual = scene.puzzle.card if scene.puzzle else _usual(scene)
    if notes.card:
        return Card(notes.card.text, notes.card.buttons or usual.buttons)
    sends = _sends(scene.game, notes.pointed) if notes.pointed and scene.is_players_turn else ""
    return Card(sends or usual.text or notes.legend, usual.buttons)


def _usual(scene: "Scene") -> Card:
    match = scene.match
    over = match.game.winner() is not None
    card = _by_link(match) if match.setup.opponent == LINK else Card("", [_REVIEW] if over else [])
    card = Card(f"{_reminder(match.game)} {card.text}".strip(), card.buttons)
    if scene.outdated:
        return Card(card.text, card.buttons + [("Reload", "reload")])
    if scene.update_ready and (over or not match.is_begun):
        text = f"{card.text} A new version is ready.".strip()
        return Card(text, card.buttons + [("Update", "reload")])
    return card


def _reminder(game: "GameState") -> str:
    """The goal, until both sides have moved. Misère looks like classic, so there it stays."""
    if game.winner() is not None:
        return words.ending(game) if game.rules.family == "misere" else ""
    is_new = game.rules.name != "classic" and len(game.moves) < 2
    return words.goal(game.rules) if is_new or game.rules.family == "misere" else ""


def _by_link(match: "Match") -> Card:
    timeline = match.timeline
    unsent = timeline.played > timeline.sent
    send = [("Send link", "share")]
    if match.game.winner() is not None:
        text = "Send the link, so that your friend sees the ending." if unsent else ""
        return Card(text, (send if unsent else []) + [_REVIEW])
    if timeline.shown < timeline.played:
        return Card("You are looking back. Redo goes forward.", [])
    if match.is_players_turn and not timeline.counts:
        return Card("You sent this link: it shows your friend’s side. Yours is in the menu.", [])
    if match.is_players_turn:
        return Card("Make your move, then send the link to your friend.", [])
    if not match.is_begun:
        return Card("Your friend goes first. Send them the link.", send)
    if unsent:
        return Card("Now send the link to your friend.", send)
    return Card("Waiting for your friend. Open the link that they send back.", send)


def _aiming(game: "GameState", aimed: Move) -> Card:
    """Big buttons that move the aim and confirm it, for cells too small to hit twice."""
    buttons = []
    for label, down, across in _NUDGES:
        row, col = (aimed.row + down) % game.rules.rows, (aimed.col + across) % game.rules.cols
        buttons.append((label, "nudge " + square_name(Move(row, col))))
    square = square_name(aimed)
    if aimed not in game.legal_moves():
        return Card(f"You cannot play {square}. Aim at a free square.", buttons)
    buttons.insert(2, (f"Play {square}", f"play {square}"))
    return Card(_sends(game, aimed) or f"Touch {square} again to play it.", buttons)


def _sends(game: "GameState", move: Move) -> str:
    where = boards_after(game, move)[1]
    return f"{square_name(move)} sends {other(game.current_player)} to {where}." if where else ""
