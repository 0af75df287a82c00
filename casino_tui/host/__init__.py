"""Runs the tables, and is the only writer of the save."""
