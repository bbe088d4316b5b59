"""Imports the named modules outside a browser, and prints every ttt module that this loaded."""

import sys


class Absent:
    """Stands for PyScript and all in it. Calling any of that during an import fails."""

    def __getattr__(self, name):
        return self


for name in ("pyscript", "pyscript.ffi", "pyscript.js_modules"):
    sys.modules[name] = Absent()
for name in sys.argv[1:]:
    __import__(name)
print(" ".join(sorted(name for name in sys.modules if name.split(".")[0] == "ttt")))
