"""This package puts test cases to a student's code, and judges the answers."""
