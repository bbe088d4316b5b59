"""This package times the page in Chromium. See docs/reference/performance.md."""
