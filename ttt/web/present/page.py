"""The whole page, from the Scene and from what its activity says."""

from ttt import words
from ttt.match.seats import seat_for
from ttt.rules.marks import other
from ttt.sentences import joined, say
from ttt.web.model import Actions, Alert, Bar, Page, Status
from ttt.web.present.board import present_board
from ttt.web.present.card import present_card
from ttt.web.scene import Scene, is_small


def present(scene: Scene) -> Page:
    game, notes, caption = scene.activity.game, scene.notes, scene.activity.caption()
    settings, regions = scene.library.settings, game.regions()
    switch = seat_for(scene.tab.match.record.setup[1]).kind if scene.shows_game else ""
    where = words.where_to_play(regions)
    status = Status(
        before=joined(notes.arrival, words.last_move(game)),
        standing=words.standing(game),
        mark=game.winner() or game.current_player,
        detail=caption.detail,
        after=say("in {board}", board=where)
        if where
        else words.ending(game) or words.next_to_go(game),
    )
    actions = Actions(
        undo=caption.can_undo or notes.undo_restores or bool(notes.aimed),
        redo=caption.history.shown < len(caption.history.line),
        hint=game.winner() is None,
    )
    notice, warning = joined(scene.notice, notes.refusal), scene.library.store.warning()
    moment = (caption.outcome or other(game.current_player).lower()) if notes.is_fresh else ""
    is_studied = settings.notation or settings.analysis or caption.names_squares
    return Page(
        bar=Bar(switch, caption.name, words.title(game.rules)),
        status=status,
        board=present_board(game, scene.activity.is_players_turn, regions, notes, caption),
        score=caption.score,
        actions=actions,
        notice=Alert(joined(notice, warning), scene.attempts * bool(notice)),
        is_fault=bool(scene.notice or warning),
        card=present_card(scene, regions, caption),
        offer=None if notes.card or notes.aimed else notes.offer,
        outcome=caption.outcome,
        is_yours=caption.is_yours,
        moment=Alert(moment, scene.moments),
        is_muted=settings.muted,
        shows_notation=is_studied or not is_small(game.rules),
        link=notes.link,
        must_copy=notes.must_copy,
        history=caption.history,
        sheet=scene.sheet,
        speech=scene.speech,
        download=scene.download,
        engine=scene.engine,
    )
