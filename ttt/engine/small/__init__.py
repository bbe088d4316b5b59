"""This package solves and plays the 3×3 games, classic and misère."""
