"""This package grades students' files and runs leagues, for the commands and the workshop.

`assignments/` says what is asked, and `checks/` judges the answers. This side, the referee, never
runs a student's code. That code runs in `runner/`, in a process or a worker of its own, and only
lines of JSON pass between the two sides. The package needs CPython or Pyodide.
"""
