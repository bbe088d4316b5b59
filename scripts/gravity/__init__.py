"""Solves positions of four in a row, to fit the weights and to write the opening table."""
