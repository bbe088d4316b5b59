"""Playing strength: matches between our levels, their past selves and other programs."""
