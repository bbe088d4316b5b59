"""The few names from `pyscript` that the game uses, for a built site.

A slow phone is spared fetching and compiling the real library. ttt/site/library.py sees to it
that source which needs more gets the real one.
"""

import sys
from typing import Any

import js as window
from polyscript import js_modules

if sys.implementation.name == "micropython":
    import jsffi as ffi
else:
    from pyodide import ffi

sys.modules["pyscript.ffi"] = ffi
sys.modules["pyscript.js_modules"] = js_modules
document = window.document


def when(kind: str, target: Any) -> Any:
    if isinstance(target, str):
        target = list(document.querySelectorAll(target))
    if not target:
        raise ValueError("No elements found for selector")

    def listen(handler: Any) -> Any:
        for element in target if isinstance(target, list) else [target]:
            element.addEventListener(kind, ffi.create_proxy(handler))
        return handler

    return listen
