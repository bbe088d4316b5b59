"""The page. `main.py` is where it starts, and only that and `view/` know PyScript and the DOM."""
