"""A player's list of rounds, and the summary of a visit to a table."""
