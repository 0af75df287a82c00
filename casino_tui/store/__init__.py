"""The JSON save, the history, and the records drawn from it."""
