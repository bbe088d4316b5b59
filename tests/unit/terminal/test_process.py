"""Test the game as a teacher's script or a shell runs it, as a real process on pipes."""

import os
import signal
import subprocess
from pathlib import Path

import pytest

from tests.unit.terminal.playing import PLAY, X_WINS, environment, run_process

TRANSCRIPTS = Path(__file__).parent / "transcripts"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and a shell")


@pytest.mark.parametrize(
    "name",
    [
        "compact-undo",
        "dashes-ninth-move",
        "grid-draw",
        "grid-o-wins",
        "grid-x-wins",
        "grid-x-wins-after-errors",
    ],
)
def test_transcript(name):
    lines = (TRANSCRIPTS / f"{name}.txt").read_text().splitlines()
    typed = "".join(line[2:] + "\n" for line in lines if line.startswith("> "))
    shown = "".join(line + os.linesep for line in lines if not line.startswith("> "))
    done = run_process(typed, "--style", name.split("-")[0])
    assert (done.returncode, done.stdout.decode(), done.stderr) == (0, shown, b"")


def test_quit_is_a_success():
    done = run_process("1 1\nquit\n0 0\n")
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"O played" not in done.stdout


def test_input_that_ends_first_is_reported_apart_from_the_game():
    done = run_process("1 1\n", "--style", "compact")
    assert done.returncode == 1
    assert done.stdout.splitlines()[-1] == b"Player 1 make a turn."
    assert done.stderr.strip() == b"The input ended before the game did."


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--style", "grid", "--rules", "ultimate"], "cannot show ultimate"),
        (["--style", "compact", "--rules", "ultimate"], "cannot show ultimate"),
        (["--style", "dashes", "--rules", "ultimate"], "cannot show ultimate"),
        (["--rules", "20x20-5"], "3 to 19 rows"),
        (["--rules", "chess"], 'no game called "chess"'),
        (["--opponent", "link"], "expert or one bot's file, not 'link'"),
        (["--you", "Z"], "invalid choice"),
    ],
)
def test_wrong_usage(options, cause):
    done = run_process(X_WINS, *options)
    assert (done.returncode, done.stdout) == (2, b"")
    assert cause in done.stderr.decode()


def test_options_are_read_in_any_case():
    done = run_process("quit", "--opponent", "Unbeatable", "--you", "o", "--style", "Default")
    assert b"You are O, against the computer (Expert)." in done.stdout
    assert b"X played" in done.stdout


def test_a_seed_repeats_the_computers_game():
    def game(seed):
        return run_process("quit", "--opponent", "easy", "--you", "O", "--seed", seed).stdout

    assert game("1") == game("1") != game("2")


@pytest.mark.parametrize(
    ("encoding", "rules", "title"),
    [("ascii", "misere", "Mis?re."), ("cp437", "4x4-3", "4?4, 3"), ("cp1252", "4x4-3", "4×4, 3")],
)
def test_a_console_that_is_not_utf8(encoding, rules, title):
    script = "三目\n\uff11 \uff12\nquit\n"
    done = run_process(script, "--rules", rules, PYTHONIOENCODING=encoding)
    output = done.stdout.decode(encoding)
    assert done.returncode == 0
    assert output.startswith(title)
    assert '"??" is not a move' in output
    assert "X played c2" in output


@posix_only
def test_ctrl_c():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)

    def handle_sigint():  # A background test run ignores SIGINT, and its children inherit that.
        signal.signal(signal.SIGINT, signal.default_int_handler)

    with subprocess.Popen(PLAY, env=environment(), preexec_fn=handle_sigint, **pipes) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130
        assert process.stderr.read().strip() == b""


def test_a_reader_that_leaves():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*PLAY, "--style", "compact"], env=environment(), **pipes) as process:
        while b"make a turn" not in process.stdout.readline():
            assert process.poll() is None
        process.stdout.close()
        _, errors = process.communicate(X_WINS.encode(), 30)
    assert process.returncode == 1
    assert b"Error" not in errors


@posix_only
@pytest.mark.parametrize(
    ("redirection", "message"),
    [("<&-", b"input ended"), (">&-", b"output is closed"), ("<&- 2>&-", b"")],
)
def test_closed_streams(redirection, message):
    command = ["sh", "-c", f'"$@" {redirection}', "sh", *PLAY]
    done = subprocess.run(command, input=b"", capture_output=True, env=environment(), timeout=60)
    assert done.returncode == 1
    assert message in done.stderr
    assert b"Traceback" not in done.stdout + done.stderr
