"""Four in a row: bitboards, a small network, alpha-beta and a table of openings."""
