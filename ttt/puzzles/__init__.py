"""This package holds the puzzles and judges their answers. It does not use the DOM."""
