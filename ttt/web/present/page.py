"""Build the view model of the whole page from the Scene and the view of its activity."""

from ttt import words
from ttt.rules.marks import EMPTY, other
from ttt.rules.moves import Move
from ttt.rules.notation import square_name
from ttt.rules.position import Region, is_free_choice
from ttt.rules.state import GameState
from ttt.sentences import joined, say
from ttt.web.activity import SET_UP, ActivityView
from ttt.web.controls import opponent_kind
from ttt.web.model import (
    Actions,
    Alert,
    Bar,
    Button,
    Card,
    Door,
    Page,
    Status,
    buttons_besides,
    is_small,
)
from ttt.web.present.board import present_board, try_out
from ttt.web.scene import Scene

_ARROWS = (
    ("←", "0 -1", say("Aim left")),
    ("↑", "-1 0", say("Aim up")),
    ("↓", "1 0", say("Aim down")),
    ("→", "0 1", say("Aim right")),
)
# These games show their goal only until both players have moved. The board is reminder enough.
_BRIEF_GOAL = ("gomoku", "gravity", "ultimate")


def present(scene: Scene) -> Page:
    game, position, view = scene.activity.game, scene.position, _view(scene)
    settings, regions, aimed = scene.library.settings, game.regions(), position.aimed
    considered = (aimed or position.pointed) if scene.activity.is_players_turn else None
    if view.by_resigning:
        regions = [Region(one.name, one.cells, one.result, False) for one in regions]
    where = words.where_to_play(regions)
    title = scene.host.title() if scene.shows_game else f"{view.name} · {scene.host.title()}"
    status = Status(
        before=joined(position.arrival, words.last_move(game)),
        standing=words.standing(game, view.by_resigning),
        mark=game.winner() or view.by_resigning or game.current_player,
        detail=view.detail,
        after=where or words.ending(game) or words.next_to_go(game),
        headline=view.headline,
    )
    actions = Actions(
        undo=view.can_undo or bool(scene.undo_offer or aimed),
        redo=view.history.shown < len(view.history.line),
        hint=game.winner() is None and not (view.no_hint or view.by_resigning),
        offered=view.actions,
    )
    notice, warning = joined(scene.notice, position.refusal), scene.library.store.warning()
    moment = (view.outcome or other(game.current_player).lower()) if position.is_fresh else ""
    is_studied = settings.notation or settings.analysis or view.names_squares
    card = _card(scene, regions, view)
    has_door = view.has_door and not (view.message or aimed)  # It only fills free space.
    live = view.live
    if aimed:  # The buttons for aiming need the room.
        live.delivery = live.link = live.code = ""
    return Page(
        title=say("Your turn · {site}", site=title) if live.awaits_move else title,
        activity=scene.activity.kind,
        is_brief=view.is_brief,
        bar=Bar(view.name, words.title(game.rules)),
        way_out=view.way_out and view.way_out.pictured("back"),
        door=Door(opponent_kind(scene), game.rules.name) if has_door else None,
        status=status,
        board=present_board(game, regions, view, aimed, considered, position.is_fresh),
        score=view.score,
        actions=actions,
        notice=Alert(joined(notice, warning), scene.attempts * bool(notice)),
        is_fault=bool(scene.notice or warning),
        card=card,
        offer=None if aimed else view.offer,
        outcome=view.outcome,
        moment=Alert(moment, scene.moments),
        is_muted=settings.muted or scene.host.isEmbedded(),  # An embed has no Mute button.
        shows_notation=is_studied or not is_small(game.rules),
        link=position.link or live.link,
        must_copy=position.must_copy,
        live=live,
        history=view.history,
        graph=view.graph,
        outlook=view.outlook,
        sheet=scene.sheet,
        speech=Alert(position.speech, scene.speeches),
        # The worker's download is not shown once the card has buttons to act on.
        progress=scene.progress or (None if card.buttons else view.progress),
        engine=view.engine,
    )


def _view(scene: Scene) -> ActivityView:
    """Return the activity's view, with any temporary message and each feature's part added."""
    view, position, offer = scene.activity.view(), scene.position, scene.undo_offer
    offer = None if scene.progress else offer  # Its text is not true until the work is done.
    view.message = position.message or offer
    if position.message and offer:
        view.message = Card(position.message.text, position.message.buttons + offer.buttons)
    if scene.unopened:
        intent, _, values = scene.unopened.partition(" ")
        view.message = Card("", [Button(say("Try again"), intent, values)])
    for feature in scene.features + position.features:
        feature.describe(view)
    return view


def _card(scene: Scene, regions: list[Region], view: ActivityView) -> Card:
    """Return the card: the most pressing message, any pinned text, and each button once."""
    game, position = scene.activity.game, scene.position
    passing = view.message or Card("", [])
    if position.aimed:
        aiming = _aiming(scene, position.aimed)
        return Card(joined(passing.text, aiming.text, view.pinned), aiming.buttons)
    usual = _usual(scene, regions, view)
    pointed = position.pointed if scene.activity.is_players_turn else None
    sends = _sends(game, pointed, try_out(game, pointed)[0]) if pointed else ""
    text = passing.text or sends or usual.text or ("" if view.pinned else view.legend)
    added = buttons_besides(passing, usual.buttons)
    return Card(joined(text, view.pinned), usual.buttons + added)


def _usual(scene: Scene, regions: list[Region], view: ActivityView) -> Card:
    """Return the card that shows when there is no temporary message."""
    card = view.card
    if not scene.shows_game:
        return card
    match = scene.tab.match
    reminder = (view.offer and view.offer.text) or _reminder(match.game, regions)
    if not (match.winner or match.game.has_open_line()):
        reminder = say("No line is left to anybody, so this must be a draw.")
    text = joined(reminder, card.text)
    if view.by_resigning:
        text = joined(words.resignation(match.record), card.text)
    elif match.record.is_live and not match.winner:  # Its news must not be pushed out of view.
        is_pressing = view.live.link or view.pinned or not match.record.is_joined
        text = joined(card.text, "" if is_pressing else reminder)
    release = scene.host.release()
    if release == "gone":
        return Card(text, card.buttons + [Button(say("Reload"), "reload")])
    if release == "ready" and (match.winner or not match.is_begun):
        text = joined(text, say("A new version is ready."))
        return Card(text, card.buttons + [Button(say("Update"), "reload")])
    return Card(text, card.buttons)


def _reminder(game: GameState, regions: list[Region]) -> str:
    """Return a sentence on what the board does not show: the goal, a free choice or the ending."""
    name = game.rules.name
    if game.winner() is not None:
        return "" if game.last_player_won() else words.ending(game)
    if name != "classic" and (name not in _BRIEF_GOAL or len(game.moves) < 2):
        return words.goal(game.rules)
    if is_free_choice(regions):
        return say(
            "The last move points at a closed board, so {mark} may play in any open one.",
            mark=game.current_player,
        )
    return ""


def _aiming(scene: Scene, aimed: Move) -> Card:
    """Return the card with which a player moves, plays or cancels an aim.

    Its big buttons help where cells are too small to hit twice. They stay the same wherever the aim
    is.
    """
    game, square = scene.activity.game, square_name(aimed)
    regions, refusal = try_out(game, aimed)
    label, text = say("Play {square}", square=square), say("Tap the square again to play it.")
    if scene.activity.kind == SET_UP and game.board[aimed.row][aimed.col] != EMPTY:
        label = say("Remove {square}", square=square)
        text = say("Tap the square again to remove its mark.")
    play = Button(label, "play", square, main=True).only_if(not refusal)
    cancel = Button("✕", "close", spoken=say("Cancel the aim"))
    ways = (_ARROWS[0], _ARROWS[-1]) if game.marks_fall else _ARROWS
    arrows = [Button(arrow, "nudge", steps, name) for arrow, steps, name in ways]
    return Card(refusal or joined(_sends(game, aimed, regions), text), [cancel] + arrows + [play])


def _sends(game: GameState, move: Move, regions: list[Region]) -> str:
    """Return the sentence that says to which small board `move` sends the opponent."""
    places = [region.name for region in regions if region.is_playable]
    facts = {"square": square_name(move), "mark": other(game.current_player)}
    if len(places) == 1:
        return say("{square} sends {mark} to the {place} board.", place=places[0], **facts)
    return say("{square} sends {mark} to any open board.", **facts) if places else ""
