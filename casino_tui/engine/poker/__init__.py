"""One machine for every poker game. A game is a list of streets and a betting structure."""
