"""Imports the named modules outside a browser, and prints every ttt module that this loaded."""

import sys


class Absent:
    """Stands for a browser module. The page must not use one while it is being imported."""

    def __getattr__(self, name):
        return None


for name in ("js", "ttt_host"):
    sys.modules[name] = Absent()
for name in sys.argv[1:]:
    __import__(name)
print(" ".join(sorted(name for name in sys.modules if name.split(".")[0] == "ttt")))
