"""What a bot or the coach is asked about."""

from collections import Counter
from random import Random

from casino_tui.bots.reading import _first_reading
from casino_tui.engine.poker.view import view
from tests.engine.poker.positions import deal


def scene(*position, **terms):
    """The view of whoever is to act. The arguments are those of `positions.deal`."""
    hand = deal(*position, **terms).hand
    return view(hand, hand.turn)


def tally(bot, seen, times=20):
    """How often a bot makes each kind of action, by name."""
    return Counter(type(bot.decide(seen, Random(seed))).__name__ for seed in range(times))


def forget():
    """As in a new process."""
    _first_reading.cache_clear()
