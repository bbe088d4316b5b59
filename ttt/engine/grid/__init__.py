"""Gomoku and every RxC-K: alpha-beta that follows threats, and searches that prove wins by them."""
