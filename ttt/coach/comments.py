"""Write a review's comments on the game, on each move, on a mistake and on a retry."""

from typing import TYPE_CHECKING

from ttt.coach.appraisal import better_move, chance_given
from ttt.coach.evaluation import percent, seen_by
from ttt.coach.reasons import common
from ttt.coach.review import CLEAR_DROP, SLIGHT_DROP
from ttt.engine.verdict import WIN
from ttt.rules.marks import O, X, other, player_of
from ttt.rules.notation import square_name
from ttt.sentences import joined, say

if TYPE_CHECKING:
    from ttt.coach.mistakes import Mistake
    from ttt.coach.review import Review
    from ttt.rules.moves import Move


def summary(review: "Review", sides: str) -> str:
    """Return the summary of the moves of `sides`, which is "X", "O" or "XO"."""
    if len(review.moves) == review.placed:
        return say("No mistakes: no move was played.")
    if not review.is_done:
        return say("Looking back over the game…")
    last_turn = len(review.moves) - 2  # If the game was won, this was the loser's last turn.
    missed = _block_not_made(review, last_turn) if player_of(last_turn) in sides else ""
    if review.headline(sides):
        marks = [one.player for one in review.mistakes.values()]
        counts = say("Big mistakes: {x} by X, {o} by O.", x=marks.count(X), o=marks.count(O))
        return joined(counts, missed)
    if missed:
        return missed
    if review.is_exact:
        both = say("No mistakes: both players played perfectly.")
        one = say("No mistakes: {mark} played perfectly.", mark=sides)
        return both if sides == X + O else one
    both = say("No clear mistake was found in this game.")
    one = say("No clear mistake by {mark} was found in this game.", mark=sides)
    return joined(both if sides == X + O else one, say("This is an estimate, not a proof."))


def remark(review: "Review", index: int) -> str:
    """Return the comment on the move after position `index`, or "" until that is judged."""
    if index not in review.scores or index + 1 not in review.scores:
        return ""
    move, drop, facts = review.moves[index], review.drop(index), _facts(index, review.moves[index])
    if index in review.mistakes:
        return say("Move {number}, {mark} at {square}, was a big mistake.", **facts)
    if drop > 0 and index in review.proved and index + 1 in review.proved:
        return _threw_away(seen_by(player_of(index), review.scores[index]), facts)
    if index in review.wins_in_hand and index + 1 < len(review.moves):
        win = square_name(review.wins_in_hand[index])
        return say("Move {number}, {mark} at {square}, missed a win at {win}.", win=win, **facts)
    if index in review.proved and not seen_by(player_of(index), review.scores[index]):
        lost = say("Move {number}, {mark} at {square}: no move could save the game.", **facts)
        return _block_not_made(review, index) or lost
    loses = index + 1 in review.proved and not seen_by(player_of(index), review.scores[index + 1])
    if loses:
        return say(
            "Move {number}, {mark} at {square}, loses, if the game was not lost already.", **facts
        )
    if review.best.get(index) == move and drop < CLEAR_DROP:
        return say("Move {number}, {mark} at {square}, was the best move found.", **facts)
    if drop >= CLEAR_DROP:
        return say("Move {number}, {mark} at {square}, looks doubtful.", **facts)
    if drop >= SLIGHT_DROP:
        return say("Move {number}, {mark} at {square}, looks a little weak.", **facts)
    return say("Move {number}, {mark} at {square}, was fine.", **facts)


def _block_not_made(review: "Review", index: int) -> str:
    """Return a sentence if this move failed to block, and is not blamed already. Else return ""."""
    if not review.missed_block or index != len(review.moves) - 2 or index in review.mistakes:
        return ""
    facts, block = _facts(index, review.moves[index]), square_name(review.missed_block)
    return say("Move {number}, {mark} at {square}, did not block {block}.", block=block, **facts)


def in_plain_words(mistake: "Mistake") -> str:
    """Explain a mistake on 3×3 to a child, in two sentences that go with a glowing square."""
    facts = dict(_facts(mistake.index, mistake.move), them=other(mistake.player))
    missed, allowed = mistake.before.hint.kind, mistake.after and mistake.after.hint.kind
    if missed == common.WIN_NOW:
        why = say("Oops: {mark} at {square} missed three in a row.", **facts)
    elif mistake.kept:
        why = say("Oops: {mark} at {square} let the win slip away.", **facts)
    elif not allowed:
        why = say("Oops: {mark} at {square} made three in a row.", **facts)
    elif missed == common.BLOCK:
        why = say("Oops: {mark} at {square} did not stop {them}’s line.", **facts)
    elif allowed == common.FORK:
        why = say("Oops: {mark} at {square} let {them} get two ways to win.", **facts)
    else:
        why = say("Oops: {mark} at {square} gave {them} a way to win.", **facts)
    square = square_name(mistake.better)
    wins = say("The glowing square, {square}, wins.", square=square)
    is_safe = say("The glowing square, {square}, was safe.", square=square)
    return joined(why, wins if mistake.had == 1 else is_safe)


def why(mistake: "Mistake") -> str:
    """Explain what the mistake allowed, without giving the better move away."""
    opponent, after = other(mistake.player), mistake.after
    if after is None:
        allowed = say("It ended the game in a draw.")
    elif mistake.plays_under:
        allowed = say("It let {mark} win on top of it.", mark=opponent)
    elif not mistake.kept and after.outcome != WIN:
        allowed = say("After it, {mark} could force a win.", mark=opponent)
    else:
        allowed = chance_given(after, opponent)
    return joined(verdict(mistake), allowed)


def better_move_comment(mistake: "Mistake") -> str:
    """Name the better move, and say how much of the comparison is proved."""
    if mistake.is_proved_before and mistake.is_proved_after:
        certainty = say("This is proved.")
    elif mistake.is_proved_after and not mistake.kept:
        certainty = say("The loss is proved; the better move is an estimate.")
    elif mistake.had == 1:
        certainty = say("That win is proved; that none was left is an estimate.")
    else:
        certainty = say("This is an estimate, not a proof.")
    return joined(verdict(mistake), better_move(mistake.before), certainty)


def verdict(mistake: "Mistake") -> str:
    """Return the sentence that names a mistake and says what it cost."""
    facts = _facts(mistake.index, mistake.move)
    if mistake.is_proved_before and mistake.is_proved_after:
        return _threw_away(mistake.had, facts)
    if not mistake.kept:
        return say("Move {number}, {mark} at {square}, was a losing move.", **facts)
    if mistake.had == 1:
        return say("Move {number}, {mark} at {square}, passed over a win.", **facts)
    return say(
        "Move {number}, {mark} at {square}, cut {mark}’s chances to about {kept}%.",
        kept=percent(mistake.kept),
        **facts,
    )


def on_attempt(mistake: "Mistake", move: "Move", worth: float, is_proved: bool) -> str:
    """Comment on the player's try at a better move. `worth` is their score after `move`."""
    square, gain = square_name(move), worth - mistake.kept
    if is_proved and not worth:
        return say("Not that one: {square} loses.", square=square)
    if move == mistake.better or (gain > mistake.cost / 2 and worth > mistake.had - SLIGHT_DROP):
        if is_proved:
            wins = say("Yes! {square} wins.", square=square)
            return wins if worth == 1 else say("Yes! {square} is safe.", square=square)
        return say("Yes! {square} looks better.", square=square)
    if gain >= SLIGHT_DROP:
        return say("{square} is better than the move played, but not the best.", square=square)
    return say("Not that one: {square} is no better.", square=square)


def _threw_away(had: float, facts: dict[str, object]) -> str:
    win = say("Move {number}, {mark} at {square}, threw away the win.", **facts)
    draw = say("Move {number}, {mark} at {square}, threw away the draw.", **facts)
    return win if had == 1 else draw


def _facts(index: int, move: "Move") -> dict[str, object]:
    return {"number": index + 1, "mark": player_of(index), "square": square_name(move)}
