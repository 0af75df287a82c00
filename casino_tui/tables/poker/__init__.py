"""A live table of any poker game."""
