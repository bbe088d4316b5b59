"""Run `ttt play` as a real process, or run its loop in this process."""

import io
import os
import subprocess
import sys
import time

from tests.interpreters import ROOT
from ttt.engine.engine import Engine
from ttt.match.match import Match
from ttt.match.record import new_record
from ttt.terminal.keyboard import Keyboard
from ttt.terminal.loop import GameLoop
from ttt.terminal.screen import Console
from ttt.terminal.styles import STYLES

PLAY = [sys.executable, "-m", "ttt", "play"]
X_WINS = "0 0\n1 0\n0 1\n1 1\n0 2\n"


def environment(**settings):
    inherited = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    return {**inherited, "PYTHONPATH": str(ROOT), "TERM": "xterm", **settings}


def run_process(script, *options, **settings):
    """Run `ttt play` on `script`, and return the finished process with its output as bytes."""
    data = script if isinstance(script, bytes) else script.encode()
    env = environment(**settings)
    return subprocess.run([*PLAY, *options], input=data, capture_output=True, env=env, timeout=60)


def stream_of(data):
    return io.TextIOWrapper(io.BufferedReader(io.BytesIO(data)), encoding="utf-8")


def run_loop(script, style="default", seed=1, **setup):
    """Play until the game or the script ends, and return the output and the match."""
    data = script if isinstance(script, bytes) else script.encode()
    match, output = Match(new_record(**setup)), io.StringIO()
    chosen_style = STYLES[style](Console(output, {}, time.sleep), match.game.rules)
    try:
        GameLoop(match, chosen_style, Keyboard(stream_of(data)), Engine(time.monotonic), seed).run()
    except EOFError:
        pass
    return output.getvalue(), match
