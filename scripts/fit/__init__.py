"""Fits the engine's weights to its own games. docs/engine.md says how to run it."""
