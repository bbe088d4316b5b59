"""Finds the puzzles of ultimate, gomoku and infinite, and checks them. See docs/puzzles.md."""
