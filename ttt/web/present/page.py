"""The whole page, from the Scene and from what its activity says."""

from ttt import words
from ttt.match.seats import seat_for, where_is
from ttt.rules.marks import other
from ttt.rules.position import Region
from ttt.sentences import joined, say
from ttt.web.model import Actions, Alert, Bar, Live, Offer, Page, Status
from ttt.web.present.board import present_board
from ttt.web.present.card import present_card
from ttt.web.scene import Scene, is_small


def present(scene: Scene) -> Page:
    game, notes, caption = scene.activity.game, scene.notes, scene.activity.caption()
    settings, regions = scene.library.settings, game.regions()
    switch = where_is(seat_for(scene.tab.match.record.setup[1])) if scene.shows_game else ""
    if scene.live:
        scene.live.describe(caption)
    if caption.by_resigning:
        regions = [Region(one.name, one.cells, one.result, False) for one in regions]
    where = words.where_to_play(regions)
    title = scene.host.title()
    status = Status(
        before=joined(notes.arrival, words.last_move(game)),
        standing=words.standing(game, caption.by_resigning),
        mark=game.winner() or caption.by_resigning or game.current_player,
        detail=caption.detail,
        after=where or words.ending(game) or words.next_to_go(game),
    )
    actions = Actions(
        undo=caption.can_undo or notes.undo_restores or bool(notes.aimed),
        redo=caption.history.shown < len(caption.history.line),
        hint=game.winner() is None and not (caption.no_hint or caption.by_resigning),
    )
    notice, warning = joined(scene.notice, notes.refusal), scene.library.store.warning()
    moment = (caption.outcome or other(game.current_player).lower()) if notes.is_fresh else ""
    offer = None if notes.card else notes.offer
    offer = offer or (Offer("", caption.elsewhere, "") if caption.elsewhere else None)
    is_studied = settings.notation or settings.analysis or caption.names_squares
    card = present_card(scene, regions, caption)
    # A small phone has no room for the progress beside advice and its buttons.
    shows_download = not card.buttons and scene.engine and scene.engine.is_worker_awaited()
    return Page(
        title=say("Your turn · {site}", site=title) if caption.awaits_move else title,
        bar=Bar(switch, caption.name, words.title(game.rules)),
        status=status,
        board=present_board(game, scene.activity.is_players_turn, regions, notes, caption),
        score=caption.score,
        actions=actions,
        notice=Alert(joined(notice, warning), scene.attempts * bool(notice)),
        is_fault=bool(scene.notice or warning),
        card=card,
        offer=None if notes.aimed else offer,
        outcome=caption.outcome,
        is_yours=caption.is_yours,
        moment=Alert(moment, scene.moments),
        is_muted=settings.muted,
        shows_notation=is_studied or not is_small(game.rules),
        link=notes.link or ("" if notes.aimed else caption.link),
        must_copy=notes.must_copy,
        live=Live(
            caption.connection, *(("", "") if notes.aimed else (caption.delivery, caption.code))
        ),
        history=caption.history,
        graph=caption.graph,
        outlook=notes.outlook,
        sheet=scene.sheet,
        speech=scene.speech,
        download=scene.download if shows_download else None,
        engine=scene.replied_from,
    )
