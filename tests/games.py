"""Whole games of classic, one for each result."""

# Ultimate, in which O's last move has taken a small board.
TAKES_A_BOARD = "e5d4a1b1e1f1g2a5c5i5g5a6a9b8f4i3i9i7i1h3e9d7a2c6h9e7f2h6f8h4d2b6"
X_WINS = "a1 a2 b1 b2 c1"
O_WINS = "a1 a2 b1 b2 c3 c2"
DRAWN = "a1 b1 c1 b2 a2 c2 b3 a3 c3"
