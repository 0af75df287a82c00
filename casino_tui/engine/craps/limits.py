"""The limits of every casino craps table, whatever its rules."""

from casino_tui.engine.money import MOST_CENTS

MOST_SEATS = 8
LARGEST_RACK = MOST_CENTS // 10
"""Leaves room for every bet on the felt to win at the longest odds that a table may offer."""
