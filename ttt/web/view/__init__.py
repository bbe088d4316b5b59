"""Draws a Scene. It leaves the game as it was, and reads nothing back from the DOM."""
