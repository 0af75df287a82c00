"""The computer players themselves: the baselines, the four levels and their styles."""
