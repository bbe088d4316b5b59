"""Games between two seats: their history, the library that keeps them, and links.

It never imports the engine, and knows no browser.
"""
