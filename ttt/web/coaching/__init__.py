"""Hints, analysis, review and puzzles on the page. Fetched on first use."""
