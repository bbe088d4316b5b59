"""Provide the few names from `pyscript` that the game uses, in a built site.

This saves a slow phone from fetching and compiling the real library. If the source needs more,
ttt/site/library.py notices, and the site gets the real library.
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
