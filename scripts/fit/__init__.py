"""Fits the engine's weights to its own games. docs/reference/engine.md says how to run it."""
