"""Grades students' files and runs leagues, for the commands and the workshop alike.

`assignments/` says what is asked, and `checks/` judges the answers. Neither runs a student's code.
That runs in `runner/`, in a process or a worker of its own, and only lines of JSON pass between
the two sides. All of it needs CPython or Pyodide.
"""
