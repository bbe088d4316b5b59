"""Infinite, solved outright."""
