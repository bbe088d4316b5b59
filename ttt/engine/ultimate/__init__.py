"""Ultimate: alpha-beta over each side's odds of taking each small board."""
