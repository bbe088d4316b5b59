"""This package holds the search that all unsolved games share."""
