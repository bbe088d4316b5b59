"""This package fits the engine's weights to its own games. See docs/reference/engine.md."""
