"""Gomoku and every RxC-K: a threat search, and alpha-beta that follows threats."""
