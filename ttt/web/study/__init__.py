"""This package holds analysis, review, variations and setting up a position.

The page downloads it on first use.
"""
