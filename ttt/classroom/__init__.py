"""Grades students' files and runs leagues, for the commands and the workshop alike.

The referee is here, and never runs a student's code. That runs in `runner/`, in a process or a
worker of its own, and only lines of JSON pass between the two. Needs CPython or Pyodide.
"""
