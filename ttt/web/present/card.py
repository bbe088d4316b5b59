"""The message beside the board, and the buttons under it."""

from ttt import words
from ttt.rules.marks import other
from ttt.rules.moves import Move
from ttt.rules.notation import square_name
from ttt.rules.position import Region
from ttt.rules.state import GameState
from ttt.sentences import joined, say
from ttt.web.activity import Caption
from ttt.web.model import Button, Card
from ttt.web.present.board import try_out
from ttt.web.scene import Scene

_ARROWS = (
    ("←", "0 -1", say("Aim left")),
    ("↑", "-1 0", say("Aim up")),
    ("↓", "1 0", say("Aim down")),
    ("→", "0 1", say("Aim right")),
)
# Their boards say how to win, once the players have been told.
_PLAIN_TO_SEE = ("gomoku", "ultimate")


def present_card(scene: Scene, regions: list[Region], caption: Caption) -> Card:
    """The most pressing message, with what is pinned, and each button once."""
    game, notes = scene.activity.game, scene.notes
    passing = notes.card or Card("", [])
    if notes.aimed:
        aiming = _aiming(game, notes.aimed)
        return Card(joined(passing.text, aiming.text, caption.pinned), aiming.buttons)
    usual = _usual(scene, regions, caption)
    pointed = notes.pointed if scene.activity.is_players_turn else None
    sends = _sends(game, pointed, try_out(game, pointed)[0]) if pointed else ""
    text = passing.text or sends or usual.text or ("" if caption.pinned else notes.legend)
    labels = [button.label for button in usual.buttons]
    added = [button for button in passing.buttons if button.label not in labels]
    return Card(joined(text, caption.pinned), usual.buttons + added)


def _usual(scene: Scene, regions: list[Region], caption: Caption) -> Card:
    card = caption.card
    if not scene.shows_game:
        return card
    match = scene.tab.match
    offer, is_playing = scene.notes.offer, not scene.activity.bookmark
    reminder = offer.text if offer else _reminder(match.game, regions) if is_playing else ""
    text = joined(reminder, card.text)
    if caption.by_resigning:
        text = joined(words.resignation(match.record), card.text)
    elif match.record.is_live and not match.winner:  # Its news must not be pushed out of view.
        is_pressing = caption.link or caption.pinned or not match.record.is_joined
        text = joined(card.text, "" if is_pressing else reminder)
    if scene.outdated:
        return Card(text, card.buttons + [Button(say("Reload"), "reload")])
    if scene.update_ready and (match.winner or not match.is_begun):
        text = joined(text, say("A new version is ready."))
        return Card(text, card.buttons + [Button(say("Update"), "reload")])
    return Card(text, card.buttons)


def _reminder(game: GameState, regions: list[Region]) -> str:
    """What the board itself does not show: the goal, a free choice, or why the game ended so."""
    name = game.rules.name
    if game.winner() is not None:
        return "" if game.last_player_won() else words.ending(game)
    if name != "classic" and (name not in _PLAIN_TO_SEE or len(game.moves) < 2):
        return words.goal(game.rules)
    if len([region for region in regions if region.is_playable]) > 1:
        return say(
            "The last move points at a closed board, so {mark} may play in any open one.",
            mark=game.current_player,
        )
    return ""


def _aiming(game: GameState, aimed: Move) -> Card:
    """Big buttons for cells too small to hit twice. They are the same six wherever the aim is."""
    square, (regions, refusal) = square_name(aimed), try_out(game, aimed)
    play = Button(say("Play {square}", square=square), "play", square, main=True)
    cancel = Button("✕", "close", spoken=say("Cancel the aim"))
    arrows = [Button(arrow, "nudge", steps, name) for arrow, steps, name in _ARROWS]
    buttons = [cancel] + arrows + [play.only_if(not refusal)]
    again = say("Tap the square again to play it.")
    return Card(refusal or _sends(game, aimed, regions) or again, buttons)


def _sends(game: GameState, move: Move, regions: list[Region]) -> str:
    places = [region.name for region in regions if region.is_playable]
    facts = {"square": square_name(move), "mark": other(game.current_player)}
    if len(places) == 1:
        return say("{square} sends {mark} to the {place} board.", place=places[0], **facts)
    return say("{square} sends {mark} to any open board.", **facts) if places else ""
