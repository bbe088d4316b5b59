"""What the unsolved games share: deepening, proofs, levels and pacing."""
