"""The whole page, drawn from a Scene."""

from typing import TYPE_CHECKING

from pyscript import document, window

from ttt import words
from ttt.levels import LEVELS
from ttt.match.setup import HUMAN, LINK
from ttt.rules.marks import DRAW, other
from ttt.web.dom import Painter, by_id, escape, icon
from ttt.web.view.board import Board
from ttt.web.view.history import History
from ttt.web.view.overlay import draw_overlay
from ttt.web.view.prompts import card_for, turn_detail

if TYPE_CHECKING:
    from ttt.web.scene import Notes, Scene


class Screen:
    def __init__(self) -> None:
        self._paint = Painter()
        self.board = Board()
        self.history = History()

    def draw(self, scene: "Scene") -> None:
        had_focus = document.activeElement.tagName != "BODY"
        notes = scene.notes
        self.board.draw(scene, notes)
        self.draw_notes(scene, notes)
        self._draw_bar(scene)
        self._draw_status(scene, notes)
        self._draw_score(scene)
        self._draw_actions(scene)
        timeline = scene.match.timeline
        self._paint.show("history", bool(timeline.line) and not scene.puzzle)
        self.history.draw(timeline.line, timeline.shown)
        # The focused button may just have been removed. The board is the place to go on from.
        if had_focus and document.activeElement.tagName == "BODY":
            self.board.focus()

    def draw_notes(self, scene: "Scene", notes: "Notes") -> None:
        """What lies over and beside the board. Pointing at a cell changes nothing else."""
        draw_overlay(self._paint, scene, notes)
        self._draw_panel(scene, notes)

    def draw_download(self, percent: int | None) -> None:
        """The worker's progress; None when it is over."""
        self._paint.attribute("loading", "class", None if percent is None else "busy")
        if percent is not None:
            stage = f"{percent}%" if percent < 100 else "starting"
            self._paint.text("loading-text", f"Fetching a stronger engine… {stage}")
            self._paint.attribute("progress", "value", str(percent))

    def clear_notice(self) -> None:
        """Empty it at once, so that the same refusal twice is announced twice."""
        self._paint.text("notice", "")

    def select_link(self) -> None:
        by_id("link-text").focus()
        by_id("link-text").select()

    def reload(self) -> None:
        window.location.reload()

    def _draw_bar(self, scene: "Scene") -> None:
        opponent, rules = scene.match.setup.opponent, scene.game.rules
        self._paint.state("friend", "aria-pressed", opponent not in LEVELS and not scene.puzzle)
        self._paint.state("computer", "aria-pressed", opponent in LEVELS and not scene.puzzle)
        name = "Puzzles" if scene.puzzle else words.opponent_name(opponent, rules)
        self._paint.text("opponent-name", name)
        self._paint.text("rules-name", words.title(rules))

    def _draw_status(self, scene: "Scene", notes: "Notes") -> None:
        game = scene.game
        mark = game.winner() or game.current_player
        where = words.where_to_play(game)
        self._paint.text("before", f"{notes.arrival} {words.last_move(game)}".strip())
        self._paint.text("standing", words.standing(game))
        self._paint.attribute("standing", "class", "tie" if mark == DRAW else mark.lower())
        self._paint.text("detail", turn_detail(scene))
        self._paint.text("after", f"in {where}" if where else words.ending(game))

    def _draw_score(self, scene: "Scene") -> None:
        if scene.puzzle:
            self._paint.html("score", f"<span>{scene.puzzle.title}</span>")
            return
        score, (_, opponent, you) = scene.match.score(), scene.match.setup
        first = "Player 1" if opponent == HUMAN else "You"
        second = {HUMAN: "Player 2", LINK: "Friend"}.get(opponent, "Computer")
        self._paint.html(
            "score",
            _tally(first, you, score.won)
            + f"<span>Draws <b>{score.drawn}</b></span>"
            + _tally(second, other(you), score.lost),
        )

    def _draw_actions(self, scene: "Scene") -> None:
        match = scene.match
        self._paint.state("undo", "aria-disabled", not (scene.puzzle or match).can_undo)
        self._paint.state("redo", "aria-disabled", bool(scene.puzzle) or not match.can_redo)
        self._paint.state("hint", "aria-disabled", scene.game.winner() is not None)
        over = match.game.winner() is not None and not scene.puzzle
        again = over and match.setup.opponent != LINK
        self._paint.attribute("new-game", "class", "primary" if again else None)

    def _draw_panel(self, scene: "Scene", notes: "Notes") -> None:
        card = card_for(scene, notes)
        self._paint.text("notice", f"{scene.notice} {notes.refusal}".strip())
        self._paint.text("card-text", card.text)
        self._paint.html("card-buttons", "".join([_button(*button) for button in card.buttons]))
        self._paint.show("link-text", bool(notes.link_to_copy))
        self._paint.attribute("link-text", "value", notes.link_to_copy)


def _tally(name: str, mark: str, count: int) -> str:
    picture = icon(mark.lower(), mark.lower())
    return f'<span>{picture}{name}<i class="unseen">, {mark}:</i> <b>{count}</b></span>'


def _button(label: str, intent: str) -> str:
    """A label such as `↑|Aim up` has a picture before the bar and its name after it."""
    face, _, name = label.partition("|")
    extra = f' aria-label="{name}"' if name else ""
    if intent.startswith(("play", "share")):
        extra += ' class="primary"'
    return f'<button type="button" data-do="{escape(intent)}"{extra}>{escape(face)}</button>'
