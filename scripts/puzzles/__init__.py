"""This package finds and checks the forced-win puzzles. See docs/reference/puzzles.md."""
