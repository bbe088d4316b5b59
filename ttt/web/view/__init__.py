"""Draws a Scene. Nothing here changes the game, or reads it back from the DOM."""
