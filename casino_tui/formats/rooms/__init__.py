"""Hand histories in PokerStars text, which GGPoker and converters for other rooms write too."""
