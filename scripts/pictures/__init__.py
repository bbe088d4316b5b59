"""This package draws the manual's pictures and the preview picture from the real pages."""
