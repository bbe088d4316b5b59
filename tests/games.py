"""These are whole games of classic, one for each result, and positions of bigger games."""

# Ultimate, in which O's last move has taken a small board.
TAKES_A_BOARD = "e5d4a1b1e1f1g2a5c5i5g5a6a9b8f4i3i9i7i1h3e9d7a2c6h9e7f2h6f8h4d2b6"
X_WINS = "a1 a2 b1 b2 c1"
O_WINS = "a1 a2 b1 b2 c3 c2"
DRAWN = "a1 b1 c1 b2 a2 c2 b3 a3 c3"
# O wins. X goes wrong at d9, move 37.
LONG_ULTIMATE = (
    "e5d6a9c7g1b3e7d2b6f8g5a4c3h7f2i5i4i3i8h4f3g7b2d4"
    "a1d5c6i9g8a5c4h3f9i7g3b9d9c9h1f1i2h6e8a6b7d3c8h5"
)
# A link to a game of gomoku that O loses by ignoring an open three.
OPEN_THREE = "#rules=gomoku&moves=h8h9i8i10j8a1k8l8g8"
