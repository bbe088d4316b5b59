"""Finds the puzzles that are forced wins, and checks them. See docs/reference/puzzles.md."""
