"""This package paints the view model into the DOM, and turns events into intents.

It knows nothing of the games' rules.
"""
