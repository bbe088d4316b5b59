"""This package solves and plays infinite tic-tac-toe."""
