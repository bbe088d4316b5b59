"""This package holds the protocol of remote games, by link or live.

It knows nothing of the page, the relays or encryption. docs/reference/protocol.md describes the
messages, and how far links and relays are trusted.
"""
