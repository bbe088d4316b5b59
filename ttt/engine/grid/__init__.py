"""This package plays gomoku and every RxC-K grid, by alpha-beta and by searches of threats."""
