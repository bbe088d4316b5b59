"""Builds and serves the static site. It packs files, and knows no rules."""
