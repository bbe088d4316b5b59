"""Puzzles on the page. Fetched on first use."""
