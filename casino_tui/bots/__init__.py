"""Computer players, the loop that asks them, and matches between them."""
