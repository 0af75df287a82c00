"""The Poker Hand History format. `reader` and `writer` are the ways in."""
