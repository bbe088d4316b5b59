"""Why a move is best: one module for each family of rules."""
