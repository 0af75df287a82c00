"""The books: lists, totals and exports drawn from the history. All of it can be drawn again."""
