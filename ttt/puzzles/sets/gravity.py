"""These puzzles are forced wins in gravity.

scripts/puzzles/generate writes this file, and ttt/puzzles/forced.py reads it.
"""

PUZZLES = """
e6e5e4d6c6a6b6a5f6f5 f4f3d5a4e3 = a3

d6d5e6e5f6c6f5b6 = g6

d6a6f6e6f5g6f4b6 = f3

b6c6e6d6c5d5g6g5d4a6 b5a5d3a4f6 = a3

a6f6f5b6c6d6g6g5b5b4 a5b3f4f3a4b2 = a3

e6e5f6d6e4a6a5b6a4 = c6

e6f6d6d5e5e4c6d4 = b6

d6c6b6g6g5c5b5b4b3c4 d5 = c3

d6e6a6e5e4f6f5e3f4f3 a5c6g6b6d5e2c5b5c4g5 = d4

e6e5e4b6b5c6b4b3g6g5 e3c5e2f6 = e1

c6d6g6b6c5b5c4c3a6b4 c2 = b3

f6g6d6f5e6c6e5e4d5f4 f3e3e2d4d3d2b6 = g5

d6e6b6b5e5d5d4a6e4g6 d3e3a5d2f6e2d1b4b3c6 e1b2c5g5c4c3 = c2b1a4 c2b1f5

d6b6g6e6g5b5b4b3d5d4 g4g3f6d3d2c6d1c5a6e5 c4c3b2e4e3 = c2b1f5

c6e6d6c5b6a6g6a5c4a4 a3e5a2f6a1 = d5b5f5

d6g6c6b6b5f6f5g5g4f4 d5f3d4d3b4b3a6f2f1d2 a5c5 = a4a3c4

d6e6b6d5c6a6e5e4e3d4 d3a5e2b5c5 = c4e1b4

c6g6f6f5g5c5d6e6g4d5 e5f4f3c4f2 = e4f1d4

d6a6b6b5e6c6g6f6e5c5 e4e3d5b4g5f5d4d3 = c4b3f4

b6d6b5g6a6d5g5b4a5c6 e6d4d3g4c5c4a4a3b3e5 e4 = c3b2f6

d6c6e6f6f5b6b5g6d5f4 = e5c5g5

c6a6b6e6c5d6d5d4 = b5a5e5

d6b6f6e6c6c5c4d5c3 = e5b5f5

c6f6e6e5b6d6b5d5b4b3 d4e4d3a6f5a5e3c5 = c4e2a4

d6b6g6b5g5e6e5d5g4g3 e4b4b3d4e3e2d3d2d1e1 a6a5g2 = c6c5a4g1c4

g6f6g5f5g4g3f4c6d6f3 c5f2g2f1b6b5c4a6a5b4 c3c2b3e6d5d4 = d3c1a4g1a3

d6c6e6c5c4c3f6g6d5d4 d3d2f5c2d1f4b6g5a6b5 c1 = g4g3e5g2e4

g6e6c6c5g5e5g4g3c4b6 b5e4e3c3e2f6b4d6b3 = b2b1d5d4f5 b2b1f5f4d5

d6e6c6c5e5a6c4c3e4e3 a5a4a3b6g6a2g5a1f6e2 = f5d5d4d3f4

g6e6g5a6b6a5d6b5b4d5 g4g3g2 = b3g1c6b2c5

e6d6e5g6e4e3b6d5d4d3 f6b5c6a6a5b4e2 = b3b2c5b1c4

d6b6e6f6f5b5e5b4b3e4 = d5b2c6b1c5

d6a6e6f6f5c6e5d5e4e3 d4d3f4f3 = g6d2g5d1g4

d6a6e6f6b6c6b5e5b4b3 e4f5c5e3 = d5a5d4d3c4

b6d6d5d4d3e6g6d2b5f6 c6f5 = c5e5a6c4a5

c6d6e6e5c5c4f6f5b6d5 b5 = d4d3e4b4f4

f6d6d5d4c6d3d2c5a6e6 f5a5c4c3g6d1f4f3f2c2 a4g5c1 = a3f1b6a2b5a1b4

d6f6a6f5a5f4f3d5b6c6 d4d3c5c4d2c3c2f2d1g6 f1 = g5a4a3c1e6a2e5

c6d6a6c5c4d5d4d3c3c2 d2g6f6a5e6e5f5f4c1f3 f2 = e4d1g5f1g4e3g3

b6d6e6b5d5d4b4e5b3e4 e3d3d2g6d1f6f5 = f4b2b1e2g5e1g4

d6e6a6d5d4a5e5e4d3b6 d2d1b5b4c6a4a3e3 = b3e2e1a2c5a1c4

d6b6c6c5c4f6c3d5b5a6 c2c1f5a5a4d4d3d2b4b3 f4a3 = f3f2e6d1e5f1e4

g6d6e6a6a5e5c6d5g5c5 a4 = a3g4g3a2b6a1b5 a3g4g3a2f6a1f5

d6c6g6c5d5d4f6e6d3e5 c4b6d2d1 = f5e4e3e2f4f3g5

d6e6b6c6c5a6c4e5f6b5 b4e4e3e2 = c3c2b3c1d5e1d4

e6g6g5e5c6d6e4e3a6c5 b6d5b5b4c4e2g4 = g3d4d3e1f6d2f5

d6b6g6f6g5a6f5e6f4e5 = g4g3e4g2d5g1d4

d6b6g6e6g5c6b5g4e5g3 d5c5f6f5 = d4d3c4c3e4b4f4

f6e6d6d5e5a6d4a5d3e4 c6c5d2d1c4c3a4a3g6e3 e2g5e1c2 = g4c1g3a2a1g2g1f5f4 g4c1g3a2g2g1a1f5f4

d6b6g6f6g5b5b4d5d4g4 g3d3d2c6a6c5a5a4d1a3 c4c3b3b2f5c2c1 = f4b1f3a2a1f2e6f1e5

d6e6b6b5e5b4e4a6b3e3 a5e2f6a4f5f4d5f3e1f2 = f1b2b1a3a2a1c6d4c5

b6c6c5c4e6c3e5g6d6d5 a6c2c1e4e3d4d3 = d2a5a4d1f6e2f5e1f4 d2a5f6a4a3d1f5a2f4

d6c6f6f5g6e6e5e4c5e3 e2g5e1a6f4d5f3f2c4c3 c2b6a5b5 = b4d4d3f1d2d1c1b3b2

d6d5e6f6d4e5d3e4d2d1 c6b6c5b5c4c3b4g6e3b3 = g5e2c2c1a6e1a5b2a4

e6d6f6a6d5d4c6d3d2e5 d1 = e4e3f5g6f4e2g5e1g4 e4e3g6f5f4e2g5e1g4

d6c6f6f5e6g6g5c5g4c4 c3e5d5 = e4g3g2f4e3e2d4d3b6 e4g3g2f4e3e2b6e1d4 e4g3g2f4d4d3e3e2b6

a6d6d5e6c6f6g6e5f5f4 d4e4e3d3 = c5b6c4c3a5b5a4a3b4 c5b6a5b5a4a3c4c3b4 c5b6a5b5c4c3a4a3b4

c6d6e6c5g6c4c3d5f6 = e5f5b6b5d4d3e4e3b4 e5f5b6b5d4d3e4e3f4

d6b6c6c5c4b5e6f6d5f5 d4d3 = c3f4f3c2b4b3b2b1e5

d6b6g6b5g5d5e6f6g4g3 d4d3d2b4b3a6e5 = a5e4e3f5f4f3c6d1c5
"""
