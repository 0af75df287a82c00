"""The classic craps game and the casino table."""
