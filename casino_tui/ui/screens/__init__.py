"""The screens that belong to no one game, and the bases of those that do."""
