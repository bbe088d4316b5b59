"""Short ways to drive a Match."""

from ttt.match.link import link_from, read_fields, write_link
from ttt.match.match import Match
from ttt.match.setup import make_setup
from ttt.rules.notation import read_moves, write_moves


def play(match, squares):
    """Make each move for whoever's turn it is, the player or the computer."""
    for move in read_moves(squares):
        if not match.reply(match.request(), move):
            match.play(move)
    return match


def match_after(squares, **setup):
    return play(Match(make_setup(**setup)), squares)


def board(match):
    return write_moves(match.game.moves)


def recent(match):
    return [record.moves for record in match.archive.recent]


def open_link(match, fragment):
    match.open_link(link_from(read_fields(fragment)))
    return match


def send(match, key="k"):
    link = match.link(key)
    match.mark_sent(link)
    return write_link(link)
