"""Text formats, read and written: PHH hand histories and craps scripts."""
