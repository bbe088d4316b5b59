"""Whole games of classic, one for each result."""

X_WINS = "a1 a2 b1 b2 c1"
O_WINS = "a1 a2 b1 b2 c3 c2"
DRAWN = "a1 b1 c1 b2 a2 c2 b3 a3 c3"
