"""Draws the casino craps table from a scene, for play and replay alike."""
