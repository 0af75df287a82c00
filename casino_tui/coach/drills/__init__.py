"""The questions that the drills ask."""
