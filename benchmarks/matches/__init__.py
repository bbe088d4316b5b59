"""This package plays our levels against each other, other commits and other programs."""
