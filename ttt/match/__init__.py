"""This package holds games between two seats: their history, their storage and their links.

A `Record` is a game as it is stored, a `Match` plays moves in it, the `Library` keeps all records,
and a `Tab` knows which is on the board. Nothing here imports the engine or the browser.
"""
