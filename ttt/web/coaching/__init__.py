"""Hints on the page. Fetched on first use."""
