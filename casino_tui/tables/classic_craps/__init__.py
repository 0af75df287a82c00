"""A live table of classic craps."""
