"""The game in a terminal. Runs on CPython only."""
