"""This package holds the workshop's parts on the screen. main.py connects them."""
