"""Hold'em before the flop: the 169 starting hands, their game, and its solved charts."""
