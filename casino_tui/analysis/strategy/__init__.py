"""Craps strategies: what one does at a live table, and the same thing many times over."""
