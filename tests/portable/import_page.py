"""Import the named modules outside a browser, and print every ttt module that this loads."""

import sys


class Absent:
    """This stands for PyScript and everything in it. A call during an import fails."""

    def __getattr__(self, name):
        return self


for name in ("pyscript", "pyscript.ffi", "pyscript.js_modules"):
    sys.modules[name] = Absent()
for name in sys.argv[1:]:
    __import__(name)
print(" ".join(sorted(name for name in sys.modules if name.split(".")[0] == "ttt")))
