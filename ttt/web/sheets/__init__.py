"""This package builds the sheets that the dialog shows, and handles their controls.

The page downloads it on first use.
"""
