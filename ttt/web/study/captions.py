"""What a study says and offers at each position, and its graph."""

from typing import TYPE_CHECKING

from ttt import words
from ttt.coach import comments
from ttt.rules.marks import DRAW
from ttt.sentences import joined, listed, say
from ttt.web.activity import Caption
from ttt.web.model import Button, Card, History, Scoreline, Side
from ttt.web.play import mood_of
from ttt.web.study.model import Graph, Point
from ttt.web.study.outlook import worth_in_words
from ttt.web.study.variations import MOST_LINES

if TYPE_CHECKING:
    from ttt.coach.mistakes import Mistake
    from ttt.coach.review import Review
    from ttt.rules.state import GameState
    from ttt.web.scene import Scene
    from ttt.web.study.session import Session


def describe(session: "Session", beneath: Caption, scene: "Scene") -> Caption:
    """`beneath` is what the game itself would say."""
    lines, record, notes = session.lines, scene.tab.match.record, scene.notes
    caption = Caption(say("Review") if session.is_review else say("Study"), beneath.score)
    caption.connection, caption.names_squares = beneath.connection, True
    caption.history, caption.can_undo = History(lines.line, lines.shown), lines.shown > lines.placed
    if len(lines.played) > lines.placed or session.is_review:
        caption.graph = _graph(session)
    describe_place = _describe_game if lines.start is None else _describe_line
    buttons = describe_place(session, caption)
    # A phone has room for one message and four buttons, so a hint, a link or a refusal comes first.
    if notes.card or notes.refusal:
        caption.pinned = ""
    if notes.card and notes.card.buttons:
        buttons = buttons[:1]
    if lines.start is None and lines.shown == len(lines.played) and record.resigned:
        caption.by_resigning = "" if lines.game.winner() else record.result_by_resigning
        caption.pinned = joined(words.resignation(record), caption.pinned)
    if record.result and record.awaits:
        caption.pinned = joined(caption.pinned, say("Not sent yet: the ending of your game."))
        buttons = buttons[:1] + [Button(say("Send link"), "share", record.id, main=True)]
    name = say("Close review") if session.is_review else say("Close study")
    close = Button(say("Close"), "my_game" if session.is_a_copy else "leave", spoken=name)
    caption.card = Card("", buttons + [Button(say("More"), "study_menu"), close])
    if isinstance(beneath.score, Scoreline):
        winner = caption.by_resigning or lines.game.winner()
        caption.score = _at_the_board(beneath.score, lines.game, winner)
    return caption


def _at_the_board(score: Scoreline, game: "GameState", winner: str | None) -> Scoreline:
    """The seats show whose turn it is in the position shown, and not in the game beneath."""
    first, second = [
        Side(one.name, one.mark, one.points, mood_of(one.mark, game, winner), one.level)
        for one in (score.first, score.second)
    ]
    return Scoreline(first, second, score.drawn)


def score_in_words(review: "Review", index: int) -> tuple[str, str]:
    """To be shown, and to be spoken."""
    if index not in review.scores:
        return "…", say("Not judged yet.")
    shown, spoken = worth_in_words(review.scores[index], index in review.proved)
    is_over = index == len(review.moves) and review.winner and index in review.proved
    return shown, shown if is_over else spoken


def _graph(session: "Session") -> Graph:
    review, shown, branches = session.review, session.lines.fork, session.lines.branches
    marks = {index: review.mistakes[index].player for index in review.mistakes}
    points = [
        Point(at, review.scores.get(at), at in review.proved, marks.get(at, ""), at in branches)
        for at in range(review.placed, len(review.moves) + 1)
    ]
    place = say("After move {shown} of {count}.", shown=shown, count=len(review.moves))
    turning = say("A turning point.") if shown in marks else ""
    return Graph(points, shown, joined(place, score_in_words(review, shown)[1], turning))


def _describe_game(session: "Session", caption: Caption) -> list[Button]:
    lines, mistake = session.lines, session.mistake
    caption.detail = caption.name
    if lines.placed < lines.shown < len(lines.played):
        count = len(lines.played)
        caption.detail = say("after move {shown} of {count}", shown=lines.shown, count=count)
    onward = Button(say("Next mistake"), "turning_point")
    onward.only_if(len(session.review.mistakes) > bool(mistake))
    if mistake:
        caption.mistake, caption.pinned = mistake.move, _story(session, mistake)
        caption.advised = None if session.is_veiled else mistake.better
        why = Button(say("Show why"), "show_why").only_if(mistake.after is not None)
        again = Button(say("Try again"), "play_on", spoken=say("Try again from here"))
        return [why, again if session.is_plain else onward]
    tried = listed(lines.branches.get(lines.shown, []))
    own = tried and say("Your lines from here: {squares}.", squares=tried)
    caption.pinned = joined(_remark(session), own)
    return [one for one in (_play_on(session), onward) if one.is_enabled or not session.is_plain]


def _story(session: "Session", mistake: "Mistake") -> str:
    if session.review.is_exact:
        return comments.in_plain_words(mistake)
    if not session.is_veiled:
        return comments.cure(mistake)  # It says for itself what is only an estimate.
    is_final = session.review.is_done or (mistake.is_proved_before and mistake.is_proved_after)
    return joined("" if is_final else say("First look:"), comments.why(mistake))


def _remark(session: "Session") -> str:
    lines, review = session.lines, session.review
    if len(lines.played) == lines.placed and not session.is_review:
        return "" if lines.game.winner() else say("Play any move, for either side.")
    if lines.shown in review.once_blamed:
        return joined(say("A deeper look has changed this."), comments.remark(review, lines.shown))
    is_inside = lines.placed < lines.shown < len(lines.played)
    remark = comments.remark(review, lines.shown - 1) if lines.shown > lines.placed else ""
    if is_inside and remark:
        return remark
    return joined("" if session.is_plain else remark, comments.summary(review, session.sides))


def _describe_line(session: "Session", caption: Caption) -> list[Button]:
    lines, attempt, winner = session.lines, session.attempt, session.lines.game.winner()
    caption.numbered, caption.detail = lines.path[lines.start :], say("What if?")
    if attempt:
        answer = session.answers.get((attempt[0].index, attempt[1]))
        caption.pinned = answer or say("Let me look…")
    elif session.title and winner:
        won = say("That is how {mark} can win.", mark=winner)
        caption.pinned = say("That line ends in a draw.") if winner == DRAW else won
    elif session.title:
        caption.pinned = session.title
    elif lines.is_kept or len(lines.kept) < MOST_LINES:
        caption.pinned = say("A line from move {number}. The game is kept.", number=lines.fork + 1)
    else:
        caption.pinned = say(
            "This line is not kept, as the game has {count}. Remove one under More.",
            count=MOST_LINES,
        )
    back = Button(say("Back to the game"), "to_game")
    if lines.is_kept and lines.shown == len(lines.line):
        return [back, _play_on(session)]
    return [back, Button(say("Next move"), "next_move").only_if(winner is None)]


def _play_on(session: "Session") -> Button:
    """A child is not asked against whom."""
    button = Button(say("Play on"), "play_on" if session.is_plain else "ask_play_on")
    return button.only_if(session.lines.game.winner() is None)
