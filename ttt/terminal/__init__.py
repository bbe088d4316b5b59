"""This package plays the game in a terminal. It runs only on CPython."""
