"""The cards that a player may hold, and their grouping into buckets that play alike."""
