"""This package turns the Scene into the view model. It changes nothing, and uses no DOM."""
