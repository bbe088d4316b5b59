"""The puzzles: their positions, and which answers are right. There is no DOM here."""
