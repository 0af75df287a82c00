"""Matches between computer players, on duplicate deals."""
