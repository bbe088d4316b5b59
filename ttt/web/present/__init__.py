"""Turns the Scene into the view model. It changes nothing, and knows no DOM."""
