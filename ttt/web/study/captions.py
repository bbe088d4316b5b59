"""What a study says and offers at each position, and its graph."""

from typing import TYPE_CHECKING

from ttt import words
from ttt.coach import comments
from ttt.sentences import joined, say
from ttt.web.activity import Caption
from ttt.web.model import Button, Card, History
from ttt.web.study.model import Graph, Point
from ttt.web.study.outlook import worth_in_words
from ttt.web.study.variations import MOST_LINES

if TYPE_CHECKING:
    from ttt.coach.review import Review
    from ttt.web.scene import Scene
    from ttt.web.study.session import Session


def describe(session: "Session", beneath: Caption, scene: "Scene") -> Caption:
    """`beneath` is what the game itself would say."""
    lines, record = session.lines, scene.tab.match.record
    caption = Caption(say("Review") if session.is_review else say("Study"), beneath.score)
    caption.connection, caption.names_squares = beneath.connection, True
    caption.history, caption.can_undo = History(lines.line, lines.shown), lines.shown > lines.placed
    if len(lines.played) > lines.placed or session.is_review:
        caption.graph = _graph(session.review, lines.fork)
    describe_place = _describe_game if lines.start is None else _describe_line
    buttons = describe_place(session, caption)
    if lines.start is None and lines.shown == len(lines.played) and record.resigned:
        caption.by_resigning = "" if lines.game.winner() else record.result_by_resigning
        caption.pinned = joined(words.resignation(record), caption.pinned)
    if record.result and record.awaits:
        caption.pinned = joined(caption.pinned, say("Not sent yet: the ending of your game."))
        buttons = buttons[:1] + [Button(say("Send link"), "share", record.id, main=True)]
    close = say("Close review") if session.is_review else say("Close study")
    ways_out = [Button(say("More"), "study_menu"), Button(say("Close"), "leave", spoken=close)]
    caption.card = Card("", ([] if scene.notes.link else buttons) + ways_out)
    return caption


def score_in_words(review: "Review", index: int) -> tuple[str, str]:
    """To be shown, and to be spoken."""
    if index not in review.scores:
        return "…", say("Not judged yet.")
    return worth_in_words(review.scores[index], index in review.proved)


def _graph(review: "Review", shown: int) -> Graph:
    marks = {index: review.mistakes[index].player for index in review.mistakes}
    points = [
        Point(index, review.scores.get(index), index in review.proved, marks.get(index, ""))
        for index in range(review.placed, len(review.moves) + 1)
    ]
    place = say("After move {shown} of {count}.", shown=shown, count=len(review.moves))
    turning = say("A turning point.") if shown in marks else ""
    return Graph(points, shown, joined(place, score_in_words(review, shown)[1], turning))


def _describe_game(session: "Session", caption: Caption) -> list[Button]:
    lines, review, mistake = session.lines, session.review, session.mistake
    caption.detail = caption.name
    if lines.placed < lines.shown < len(lines.played):
        count = len(lines.played)
        caption.detail = say("after move {shown} of {count}", shown=lines.shown, count=count)
    onward = Button(say("Next mistake"), "turning_point")
    onward.only_if(len(review.mistakes) > bool(mistake))
    if not mistake:
        caption.pinned = _remark(session)
        buttons = [_play_on(session), onward]
        return [one for one in buttons if one.is_enabled or not session.is_plain]
    caption.mistake = mistake.move
    why = Button(say("Show why"), "show_why").only_if(mistake.after is not None)
    if session.is_veiled:
        caption.pinned = comments.why(mistake)
        return [why, onward]
    caption.advised = mistake.better
    if not review.is_exact:
        caption.pinned = comments.cure(mistake)
        return [why, onward]
    caption.pinned = comments.in_plain_words(mistake)
    again = Button(say("Try again"), "play_on", spoken=say("Try again from here"))
    return [why, again if session.is_plain else onward]


def _remark(session: "Session") -> str:
    lines, review = session.lines, session.review
    if len(lines.played) == lines.placed and not session.is_review:
        return "" if lines.game.winner() else say("Play any move, for either side.")
    is_inside = lines.placed < lines.shown < len(lines.played)
    remark = comments.remark(review, lines.shown - 1) if lines.shown > lines.placed else ""
    if is_inside and remark:
        return remark
    return joined("" if session.is_plain else remark, comments.summary(review, session.sides))


def _describe_line(session: "Session", caption: Caption) -> list[Button]:
    lines, attempt = session.lines, session.attempt
    caption.numbered = lines.path[lines.start :]
    caption.detail = say("Side line")
    back = Button(say("Back to the game"), "to_game")
    if attempt:
        answer = session.answers.get((attempt[0].index, attempt[1]))
        caption.pinned = answer or say("Let me look…")
    elif session.title:
        caption.pinned = session.title
    elif lines.is_kept or len(lines.kept) < MOST_LINES:
        caption.pinned = say("A line from move {number}. The game is kept.", number=lines.fork + 1)
    else:
        caption.pinned = say(
            "This line is not kept, as the game has {count}. Remove one under More.",
            count=MOST_LINES,
        )
    if lines.is_kept and lines.shown == len(lines.line):
        return [back, _play_on(session)]
    return [back, Button(say("Next move"), "next_move").only_if(lines.game.winner() is None)]


def _play_on(session: "Session") -> Button:
    return Button(say("Play on"), "ask_play_on").only_if(session.lines.game.winner() is None)
