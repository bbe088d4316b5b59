"""These puzzles are forced wins in infinite.

scripts/puzzles/generate writes this file, and ttt/puzzles/forced.py reads it.
"""

PUZZLES = """
b3c3b1b2a2c1a1c2 = a3

b3a1c3a3a2c1b2c2b3 = c3

c2a2b1a3a1c3 = c1

b3b1c1a3a2c3a1 = b3

a2b2c3c2a3a1 = b3

c3c1b3a3b2b1a1c3a2c1 = a3

c2b3c1c3a3b2a2 = a1

c1c3a3b2a1a2b1 = c2

a3b3a2a1b2c2 = b1c1b3

a1c3a3a2c1b2 = c2a1c3

c3c1c2b1a1b2b3c3c1c2 = a3a1b2

a1c3b2a2c2b3a3 = b1a1b2

c2b3b1b2a2c3a1a3b3c2 b1b2a2c1a3a1c3b3 = c2b1c1

b2b3c2a2a3c3a1 = c1b1c2

c3b1c2c1a1b2a3 = a2b1c2

a2c1b3b2a3c3a1a2c2c1 b1b2a3c3a1a2c2c1b2 = b1a3a1

c3b1c2c1a1a3b2c3b3b1 a2c1a1a3b2c3b3b1a2c2 = a1a3c1b2b1

b3c3a1c2c1b1 = b2a3a2a1c2

b2c2a1c3c1b1 = a3b2b3a1c3

c3a3b3c1b2b1a1c3a2a3 b3b2c1a1c3c2a2a3b1b2 c1a1c3c2a2b3a3b2b1 = a1c3a2c1a3

b2b3c1a3c3c2b1 = b2a2a1c1c3

b3b2c3a3c1c2 = a1b1a2b2a3

a3a2c1b2c2c3a1a3b3 = c1b2b1a2a1

b3b1c1c2a1a3b2c3b3b1 a2c1a1a3b2c3b3b1c1c2 a3b2a2a1c3b3c2c1b1 = b2a3a2a1c2

b3a3c1b2c3c2a2b1a3a1 c1b2c3c2a2a3b3b1a1b2 c3a2c2c1b3a3 = b2b1a1c3a2c1a3 b2b1a2c2a1c1a3

c2c1a2b2a3a1 = c3b3c1c2b1a2a1

c2b2c1c3a1b1a2a3b2c2 c1b3b1a1c3 = a3a2c1b2c2a1c3

a2c2b3a1b2b1c1a3c2 = c3b3b2a1a2b1c2

b3a1c1b1c3c2a3b3a1a2 b2c3c1 = a3b3a1a2b1b2c1

a2c3c2b2a1b1b3a3a2c1 b2c2c3a1b3a3a2c1b2c2 c3a1 = a3b3c1b2b1a2a1

c2a2a3c3c1b2a1b1b3c2 a3c3c1b2a1b1b3a2 = a3c3b2c1c2a1a2

c1a3b2c3b3b1a2 = a1c1b2c3c2b1a2

c1a1a3b2c3b3b1c1c2a2 a3b2b3c3a1c2c1b1a3b2 b3 = c3a1c1c2a3b2a2b1a1

a1b2c1b1b3c3c2a2a3a1 c1b2c3c2a2a3b3b1b2 = c1a1c3c2a3b3a2b1a1

b1a2c2c1b2b3 = a1c3a3a2c1b2c2a1c3

c3a2c2c1b3b2 = a3c3a1a2c1b1c2b2c3

c2a2b3c1b2b1 = a1c3a3a2c1b2c2a1c3

b2a3b3b1c1c2c3a2b2 = a1a3c1b1c3c2b3a1a3

c1b1c2c3a2b2 = a1a3c1b1c3c2b3a1a3

c3a1b1b3a3a2b2 = c1a1c3c2a3b3a2b1a1
"""
