"""This package plays four in a row, with bitboards, a small neural network and alpha-beta."""
