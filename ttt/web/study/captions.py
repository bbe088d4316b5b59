"""Write the text, the buttons and the graph that a study shows at each position."""

from ttt import words
from ttt.coach import comments
from ttt.coach.mistakes import Mistake
from ttt.coach.review import Review
from ttt.match.record import UNSENT, VIEWED
from ttt.match.tab import Tab
from ttt.rules.marks import DRAW, other
from ttt.rules.moves import Move
from ttt.rules.state import GameState
from ttt.sentences import joined, listed, say
from ttt.web.activity import ActivityView
from ttt.web.model import Button, Card, History, Scoreline, Side, is_small
from ttt.web.play import mood_of, scoreline
from ttt.web.scene import Scene
from ttt.web.study.analysis import worth_in_words
from ttt.web.study.model import Graph, Point
from ttt.web.study.state import MOST_CHARACTERS, StudyState


def describe(state: StudyState, scene: Scene) -> ActivityView:
    lines, record = state.lines, scene.tab.record
    message = scene.position.message or scene.undo_offer
    view = ActivityView(say("Review") if state.is_review else say("Study"), "")
    view.names_squares = True
    view.history, view.can_undo = History(lines.line, lines.shown), lines.shown > lines.placed
    if len(lines.played) > lines.placed or state.is_review:
        view.graph = _graph(state)
    describe_place = _describe_game if lines.start is None else _describe_line
    buttons = describe_place(state, view)
    # A hint, a link or a refusal takes the place of the study's own sentence.
    if message or scene.position.refusal:
        view.pinned = ""
    if message and message.buttons:
        buttons = buttons[:1]
    if lines.start is None and lines.shown == len(lines.played) and record.resigned:
        view.by_resigning = "" if lines.game.winner() else record.result_by_resigning
        view.pinned = joined(words.resignation(record), view.pinned)
    if record.result and record.awaits == UNSENT:
        view.pinned = joined(view.pinned, say("Not sent yet: the ending of your game."))
        buttons = buttons[:1] + [Button(say("Send link"), "send", f"{record.id} share", main=True)]
    if state.is_plain:
        view.is_brief, view.actions = True, ()
    else:
        view.actions = ("undo", "redo", "hint", "share")
        buttons.append(Button(say("More"), "study_menu"))
    view.card = Card("", buttons)
    view.way_out = Button(say("Close review") if state.is_review else say("Close study"), "leave")
    view.score = _seats(scene.tab, lines.game, view.by_resigning or lines.game.winner())
    if scene.library.settings.move_numbers and not is_small(lines.game.rules):
        view.numbers = _numbered(lines.path[lines.placed :], lines.placed + 1)
    return view


def score_in_words(review: Review, index: int) -> tuple[str, str]:
    """Return who leads after `index` moves, as a text to show and a text to speak."""
    if index not in review.scores:
        return "…", say("Not judged yet.")
    shown, spoken = worth_in_words(review.scores[index], index in review.proved)
    is_over = index == len(review.moves) and review.winner and index in review.proved
    return shown, shown if is_over else spoken


def _seats(tab: Tab, game: GameState, winner: str | None) -> Scoreline:
    """Return the two seats' cards. In somebody else's game, they show that game's own players."""
    score, record = scoreline(tab, game, winner), tab.record
    if record.origin != VIEWED:
        return score

    def side(mark: str, usual: str, points: int) -> Side:
        seat = record.seat_of(mark)
        name = seat.name or words.level_name(record, mark) or usual
        return Side(name, mark, points, mood_of(mark, game, winner), seat.level)

    first = side(record.you, say("Player 1"), score.first.points)
    return Scoreline(
        first, side(other(record.you), say("Player 2"), score.second.points), score.drawn
    )


def _numbered(moves: list[Move], first: int) -> dict[Move, int]:
    return {move: number for number, move in enumerate(moves, first)}


def _graph(state: StudyState) -> Graph:
    review, shown, branches = state.review, state.lines.fork, state.lines.branches
    marks = {index: review.mistakes[index].player for index in review.mistakes}
    points = [
        Point(at, review.scores.get(at), at in review.proved, marks.get(at, ""), at in branches)
        for at in range(review.placed, len(review.moves) + 1)
    ]
    place = say("After move {shown} of {count}.", shown=shown, count=len(review.moves))
    turning = say("A turning point.") if shown in marks else ""
    return Graph(points, shown, joined(place, score_in_words(review, shown)[1], turning))


def _describe_game(state: StudyState, view: ActivityView) -> list[Button]:
    """Describe a position of the game itself in `view`, and return its buttons."""
    lines, mistake = state.lines, state.mistake
    view.detail = view.name
    if lines.placed < lines.shown < len(lines.played):
        count = len(lines.played)
        view.detail = say("after move {shown} of {count}", shown=lines.shown, count=count)
    onward = Button(say("Next mistake"), "turning_point")
    onward.only_if(len(state.review.mistakes) > bool(mistake))
    if mistake:
        view.mistake, view.pinned = mistake.move, _story(state, mistake)
        view.cues = {} if state.is_veiled else {mistake.better: "advised"}
        why = Button(say("Show why"), "show_why").only_if(mistake.after is not None)
        again = Button(say("Try again"), "play_on", "", say("Try again from here"), main=True)
        return [why, again.pictured("again") if state.is_plain else onward]
    tried = listed(lines.branches.get(lines.shown, []))
    own = tried and say("Your lines from here: {squares}.", squares=tried)
    view.pinned = joined(_remark(state), own)
    return [one for one in (_play_on(state), onward) if one.is_enabled or not state.is_plain]


def _story(state: StudyState, mistake: Mistake) -> str:
    if state.review.is_exact:
        return comments.in_plain_words(mistake)
    if not state.is_veiled:
        return comments.better_move_comment(mistake)  # It says for itself what is only an estimate.
    is_final = state.review.is_done or (mistake.is_proved_before and mistake.is_proved_after)
    return joined("" if is_final else say("First look:"), comments.why(mistake))


def _remark(state: StudyState) -> str:
    lines, review = state.lines, state.review
    if len(lines.played) == lines.placed and not state.is_review:
        return "" if lines.game.winner() else say("Play any move, for either side.")
    if lines.shown in review.once_blamed:
        return joined(say("A deeper look has changed this."), comments.remark(review, lines.shown))
    is_inside = lines.placed < lines.shown < len(lines.played)
    remark = comments.remark(review, lines.shown - 1) if lines.shown > lines.placed else ""
    if is_inside and remark:
        return remark
    return joined("" if state.is_plain else remark, comments.summary(review, state.sides))


def _describe_line(state: StudyState, view: ActivityView) -> list[Button]:
    """Describe a position of a variation in `view`, and return its buttons."""
    lines, attempt, winner = state.lines, state.attempt, state.lines.game.winner()
    view.numbers, view.detail = _numbered(lines.path[lines.start :], 1), say("What if?")
    if attempt:
        answer = state.answers.get((attempt[0].index, attempt[1]))
        view.pinned = answer or say("Let me look…")
    elif lines.title and winner:
        won = say("That is how {mark} can win.", mark=winner)
        view.pinned = say("That line ends in a draw.") if winner == DRAW else won
    elif lines.title:
        view.pinned = lines.title
    elif lines.is_kept or sum(map(len, lines.kept)) < MOST_CHARACTERS:
        view.pinned = say("A line from move {number}. The game is kept.", number=lines.fork + 1)
    else:
        view.pinned = say("There is no room to keep this line. Remove another under More.")
    back = Button(
        say("Back to the review") if state.is_plain else say("Back to the game"), "to_game"
    )
    if lines.is_kept and lines.shown == len(lines.line):
        return [back, _play_on(state)]
    return [back, Button(say("Next move"), "next_move", main=True).only_if(winner is None)]


def _play_on(state: StudyState) -> Button:
    """Return the button Play on. A plain review is for children, so it asks for no opponent."""
    button = Button(say("Play on"), "play_on" if state.is_plain else "ask_play_on")
    return button.only_if(state.lines.game.winner() is None)
