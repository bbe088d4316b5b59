"""Games with a friend far away, by link or live. It knows no page, no relay and no cipher.

docs/reference/protocol.md describes the messages, and how far each carrier is trusted.
"""
