"""Patch the runner's interpreter, so that a console program behaves the same everywhere."""

import builtins
import functools
import os
import random
import runpy
import subprocess
import sys
import time
from collections.abc import Callable
from types import ModuleType, SimpleNamespace
from typing import Any

from ttt.classroom.limits import SLEEP_SECONDS
from ttt.classroom.runner.streams import Terminal

_CLEAR = "\x1b[2J"
_RESET = "\x1b[0m"
_COLOURS = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
_A_DAY = 86_400


def install(terminal: Terminal) -> None:
    vars(builtins).update(input=terminal.input, exit=sys.exit, quit=sys.exit)
    _replace_sleep(terminal)
    _replace_commands(terminal)
    _seed_all_generators()
    sys.modules.update(_stand_in_packages(terminal))


def _use_a_cache_written_in_python() -> None:
    """Make `functools` use its cache that is written in Python.

    Runaway recursion through the faster cache, which is in C, would crash a browser's worker.
    """
    in_c = sys.modules.pop("_functools")
    sys.modules["_functools"] = ModuleType("_functools")
    vars(functools)["_lru_cache_wrapper"] = runpy.run_module("functools")["_lru_cache_wrapper"]
    sys.modules["_functools"] = in_c


def _replace_sleep(terminal: Terminal) -> None:
    """Make `time.sleep` return at once unless a person is watching, and limit its length."""
    wait = time.sleep

    def sleep(seconds: float) -> None:
        pause = min(seconds, SLEEP_SECONDS)
        if terminal.is_live:
            terminal.flush_before(pause)
            wait(pause)

    vars(time).update(sleep=sleep)


def _replace_commands(terminal: Terminal) -> None:
    """Make `os.system` and its relatives do nothing but clear the screen when asked.

    That is what students use them for, and a browser cannot run commands.
    """

    def call(command: object = "", *_: object, **__: object) -> int:
        if "cls" in str(command).lower() or "clear" in str(command):
            terminal.write(_CLEAR)
        return 0

    def run(command: Any = "", *_: object, **__: object) -> object:
        return subprocess.CompletedProcess(command, call(command), "", "")

    vars(os).update(system=call, get_terminal_size=lambda *_: os.terminal_size((80, 24)))
    vars(subprocess).update(call=call, check_call=call, run=run)


def _seed_all_generators() -> None:
    """Make a generator with no seed, or with the time as its seed, draw one from `random`."""
    seed_with: Callable[..., None] = random.Random.seed

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        is_clock = isinstance(a, int | float) and abs(a - time.time()) < _A_DAY
        seed_with(self, random.getrandbits(64) if a is None or is_clock else a, version)

    random.Random.seed = seed  # type: ignore[method-assign]
    vars(random).update(seed=vars(random)["_inst"].seed, _urandom=random.randbytes)


def _stand_in_packages(terminal: Terminal) -> dict[str, ModuleType]:
    """Return small stand-ins for the packages that need a real terminal or a notebook."""

    def codes(first: int) -> SimpleNamespace:
        numbers = {name.upper(): first + at for at, name in enumerate(_COLOURS)}
        numbers |= {f"LIGHT{name}_EX": number + 60 for name, number in numbers.items()}
        numbers["RESET"] = first + 9
        return SimpleNamespace(**{name: f"\x1b[{number}m" for name, number in numbers.items()})

    def colored(text: object, color: str = "", *_: object, **__: object) -> str:
        return f"{getattr(codes(30), str(color).upper(), '')}{text}{_RESET}"

    def cprint(text: object, color: str = "", *_: object, end: str = "\n", **__: object) -> None:
        print(colored(text, color), end=end)

    def init(autoreset: bool = False, *_: object, **__: object) -> None:
        terminal.after_colour = _RESET if autoreset else ""

    def nothing(*_: object, **__: object) -> None:
        """Do nothing, since this console needs no preparation."""

    style = SimpleNamespace(BRIGHT="\x1b[1m", DIM="\x1b[2m", NORMAL="\x1b[22m", RESET_ALL=_RESET)
    starters = {"init": init, "deinit": nothing, "just_fix_windows_console": nothing}
    display = _module("display", clear_output=lambda wait=False: terminal.write(_CLEAR))
    return {
        "colorama": _module("colorama", Fore=codes(30), Back=codes(40), Style=style, **starters),
        "getpass": _module("getpass", getpass=lambda prompt="Password: ": terminal.input(prompt)),
        "termcolor": _module("termcolor", colored=colored, cprint=cprint),
        "IPython": _module("IPython", display=display),
        "IPython.display": display,
    }


def _module(name: str, **names: object) -> ModuleType:
    module = ModuleType(name)
    vars(module).update(names)
    return module


# This runs at import, so that a browser does it once for all its workers.
if sys.platform == "emscripten":
    _use_a_cache_written_in_python()
