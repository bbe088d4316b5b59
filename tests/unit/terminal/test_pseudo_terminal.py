"""Test the game as a person plays it, on a terminal."""

import os
import select
import subprocess

import pytest

from tests.unit.terminal.playing import PLAY, X_WINS, environment

pty = pytest.importorskip("pty", reason="needs a POSIX pseudo-terminal")

CLEAR = "\x1b[H\x1b[2J"
CTRL_D = "\x04"


def converse(keys, prompt, *options, **settings):
    """Type each of `keys` once `prompt` shows. Return the screen's text and the exit status."""
    ours, theirs = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    process = subprocess.Popen([*PLAY, *options], env=environment(**settings), **streams)
    os.close(theirs)
    try:
        screen = b""
        for typed in keys:
            screen += read_until(ours, prompt.encode())
            os.write(ours, typed.encode(settings.get("PYTHONIOENCODING", "utf-8")))
        screen += read_until(ours, None)
        return screen.decode(errors="replace"), process.wait(30)
    finally:
        process.kill()
        os.close(ours)


def read_until(terminal, ending):
    data = b""
    while ending is None or not data.endswith(ending):
        assert select.select([terminal], [], [], 30)[0], data
        try:
            more = os.read(terminal, 4096)
        except OSError:  # This is how Linux reports that the other end has closed.
            break
        if not more:
            break
        data += more
    return data


def test_a_game_in_colour_with_its_line_marked():
    screen, status = converse(X_WINS.splitlines(keepends=True), "> ")
    assert status == 0
    assert "\x1b[1;36m(O)\x1b[0m" in screen
    assert screen.count("\x1b[1;31;7m[X]\x1b[0m") == 3
    assert screen.endswith("X wins!\r\n")


@pytest.mark.parametrize("settings", [{"NO_COLOR": "1"}, {"TERM": "dumb"}])
def test_no_colour(settings):
    screen, _ = converse(X_WINS.splitlines(keepends=True), "> ", **settings)
    assert "|[X]|[X]|[X]|" in screen
    assert "\x1b" not in screen


def test_dashes_clears_after_accepted_moves_only():
    screen, _ = converse(["0 0\n", "0 0\n", "1 1\n", "quit\n"], ":\r\n", "--style", "dashes")
    start, first, second = screen.split(CLEAR)
    assert start.startswith("- - -")
    assert "That space is taken." in first
    assert second.startswith("X - -\r\n- O -")


def test_one_ctrl_d_ends_the_game():
    screen, status = converse([CTRL_D], "> ")
    assert status == 1
    assert "The input ended" in screen


def test_a_terminal_is_read_in_its_own_encoding():
    screen, _ = converse(["\uff11 \uff12\n", "quit\n"], "> ", PYTHONIOENCODING="shift_jis")
    assert "X played c2" in screen
