"""Live tables: chance, bots and saving. Knows no screen."""
