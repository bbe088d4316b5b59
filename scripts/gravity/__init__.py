"""This package solves positions of four in a row, for the weights and the opening table."""
