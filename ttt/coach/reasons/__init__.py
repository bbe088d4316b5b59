"""This package explains why a move is best. It has one module for each family of rules."""
