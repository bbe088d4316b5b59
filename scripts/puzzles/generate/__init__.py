"""Draws puzzles from the engine's games."""
