"""The forced wins, one module for each game. `scripts/puzzles/generate` writes them."""
