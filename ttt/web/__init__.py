"""This package holds the game's web page, which starts in `main.py`.

Only `main.py` and `view/` use PyScript and the DOM, so the rest is tested without a browser.
"""
