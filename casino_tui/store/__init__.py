"""The save and the history on disk, and how they are recovered."""
