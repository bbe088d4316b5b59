"""This package proves the stored puzzles. It shares no search with the generator or engine."""
