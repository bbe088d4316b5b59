"""The whole page, from the Scene and from what its activity says."""

from ttt import words
from ttt.match.seats import COMPUTER
from ttt.sentences import joined, say
from ttt.web.model import Actions, Alert, Bar, Page, Status
from ttt.web.present.board import present_board
from ttt.web.present.card import present_card
from ttt.web.scene import Scene


def present(scene: Scene) -> Page:
    game, notes, caption = scene.activity.game, scene.notes, scene.activity.caption()
    is_computer = scene.tab.match.record.second.kind == COMPUTER
    switch = ("computer" if is_computer else "friend") if scene.shows_game else ""
    where = words.where_to_play(game)
    status = Status(
        before=joined(notes.arrival, words.last_move(game)),
        standing=words.standing(game),
        mark=game.winner() or game.current_player,
        detail=caption.detail,
        after=say("in {board}", board=where) if where else words.ending(game),
    )
    actions = Actions(
        undo=caption.can_undo or notes.undo_restores,
        redo=caption.history.shown < len(caption.history.line),
        hint=game.winner() is None,
        suggests_new_game=caption.suggests_new_game,
    )
    notice = joined(scene.notice, notes.refusal)
    return Page(
        bar=Bar(switch, caption.name, words.title(game.rules)),
        status=status,
        board=present_board(scene.activity, notes, caption),
        score=caption.score,
        actions=actions,
        notice=Alert(joined(notice, scene.library.store.warning()), scene.attempts * bool(notice)),
        card=present_card(scene, caption),
        link=notes.link,
        must_copy=notes.must_copy,
        history=caption.history,
        sheet=scene.sheet,
        speech=scene.speech,
        download=scene.download,
        engine=scene.engine,
    )
