"""The computer's levels, weakest first. Apart from the engine, so that naming one loads nothing."""

LEVELS = ("easy", "medium", "hard", "expert")
