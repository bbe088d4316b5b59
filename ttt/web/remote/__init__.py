"""This package holds the page's part of remote games, which are played by link or live.

The page downloads it when such a game comes on the board.
"""
