"""One sitting: sides, undo and redo, score, saves and links. It never imports the engine."""
