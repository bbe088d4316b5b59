"""Each module here asks a student's code about one kind of thing, and judges its answers."""
