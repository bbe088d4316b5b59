"""This package shows puzzles on the page. The page downloads it on first use."""
