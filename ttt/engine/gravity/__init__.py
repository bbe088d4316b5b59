"""Four in a row: bitboards, a small network, and alpha-beta."""
