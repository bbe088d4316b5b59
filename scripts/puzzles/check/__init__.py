"""Proves the stored puzzles. It shares no search with the generator or the engine."""
