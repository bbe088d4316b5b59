"""This package stores the forced wins of each game. `scripts/puzzles/generate` writes them."""
