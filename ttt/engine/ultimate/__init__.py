"""Ultimate: alpha-beta over the odds of each small board."""
