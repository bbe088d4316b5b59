"""This package holds the engine service, its worker and the computer opponent.

The page downloads it on first use.
"""
