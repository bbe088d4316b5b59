"""This package holds the rules of every game, and reads games from text.

Start with `GameState`, in state.py. Of the rest of `ttt`, the package imports only `sentences`.
"""
