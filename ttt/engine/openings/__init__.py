"""This package holds the opening table of four in a row.

It is apart from `gravity`, because the page fetches it only for Expert and for advice.
"""
