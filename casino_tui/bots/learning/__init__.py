"""What computer players learn about the others. Nothing here imports NumPy."""
