"""This package finds puzzles in the engine's games against itself."""
