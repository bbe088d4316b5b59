"""This package plays ultimate, by alpha-beta over the odds of taking each small board."""
