"""A live table of casino craps."""
