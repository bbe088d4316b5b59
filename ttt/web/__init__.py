"""The page. Only this package knows PyScript and the DOM; `main.py` is where it starts."""
