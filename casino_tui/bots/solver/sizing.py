"""How much to bet, and how much betting is still to come."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from casino_tui.engine.poker.actions import Betting, Raise
from casino_tui.engine.poker.rules import Limit, NoLimit, PotLimit, Rules, Spread
from casino_tui.engine.poker.sizing import raise_by_share
from casino_tui.engine.poker.state import Hand

_Chances = TypeVar("_Chances", NDArray[np.float32], NDArray[np.float64])

_COMMITTED = 0.45
"""A bet of more than this share of the stack leaves too little to fold, so it is all-in."""
# By the number of streets to come, estimates of the betting on them.
_LATER_POTS = (0, 1.1, 1.7, 2.0)
_LATER_LIMITS = 1.5
"""Bets a street, at a limit."""
_ONE_ROUND_POTS = (0, 0.55, 1.0, 1.2)
_RAISE, _OVERBET = 3.5, 2.8
"""Times that bet."""
_ONE_ROUND_LIMITS = (0, 1, 1.7, 2)
_ACTING_LAST, _ACTING_EARLIER = 0.05, -0.1


def pot_of(hand: Hand) -> int:
    return sum(hand.gathered) + sum(hand.bets)


def is_big_bet(rules: Rules) -> bool:
    return isinstance(rules.betting, NoLimit | PotLimit)


def effective_stack(hand: Hand, seat: int) -> int:
    """The most that a seat can put in this round and have matched."""
    theirs = max(hand.bets[other] + hand.stacks[other] for other in hand.live if other != seat)
    return min(theirs, hand.bets[seat] + hand.stacks[seat])


def sized(rules: Rules, can: Betting, bet: int, pot: int, reach: int, fraction: float) -> int:
    """A legal total that raises by about this fraction of the pot, or the limit if there is one.

    `bet` is what the player has in already, and `reach` their effective stack.
    """
    assert can.least is not None
    assert can.most is not None
    if can.fixed:
        return can.most
    to = can.most
    if is_big_bet(rules):
        to = raise_by_share(can, bet, pot, min(fraction, reach))  # An endless one is all-in.
        to = reach if to > _COMMITTED * reach else to
    return max(can.least, min(to, reach, can.most))


def raises(hand: Hand, can: Betting, fractions: tuple[float, ...]) -> tuple[Raise, ...]:
    """Those worth considering, smallest first: none if a raise could gain nothing."""
    bet, reach = hand.bets[can.seat], effective_stack(hand, can.seat)
    # Completing a bring-in only gives a hand away.
    if can.least is None or can.bring_in or reach <= bet + can.call:
        return ()
    totals = {sized(hand.setup.rules, can, bet, pot_of(hand), reach, f) for f in fractions}
    return tuple(Raise(to=to) for to in sorted(totals))


def later_bets(rules: Rules, street: int, pot: float, stack: float) -> float:
    """A measure of the chips that each player may still put in after this street."""
    limits = later_limits(rules, street)
    if is_big_bet(rules):
        return min(pot * _by_streets(_LATER_POTS, limits), stack)
    return min(_LATER_LIMITS * sum(limits), pot * _LATER_POTS[-1], stack)


def later_gain(wins: _Chances) -> _Chances:
    """What a hand that ends with this chance of winning gains from each chip of later betting.

    The best hands are paid, middling ones pay, and the worst fold.
    """
    square = wins * wins
    return square * (0.9 * square - 0.5)


def position_gain(rules: Rules, *, acts_last: bool) -> float:
    """Times wins * (1 - wins), what position gains from each chip of later betting."""
    if rules.bring_in:  # The cards say who acts first, so nobody has position for long.
        return 0
    return _ACTING_LAST if acts_last else _ACTING_EARLIER


def next_round(rules: Rules, street: int, pot: float, stack: float) -> tuple[float, ...]:
    """A bet, a raise of it and any overbet, for one round that stands in for all those to come."""
    limits = later_limits(rules, street)
    if is_big_bet(rules):
        bet = pot * _by_streets(_ONE_ROUND_POTS, limits)
        return min(bet, stack), min(_RAISE * bet, stack), min(_OVERBET * bet, stack)
    bet = max(limits, default=0) * _by_streets(_ONE_ROUND_LIMITS, limits)
    return min(bet, stack), min(2 * bet, stack)


def later_limits(rules: Rules, street: int) -> list[int]:
    """The size of a bet on each street after this one: the least, where there is no limit."""
    later = rules.streets[street + 1 :]
    match rules.betting:
        case Limit(small=small, big=big):
            return [big if each.big else small for each in later]
        case Spread(most=size) | PotLimit(least=size) | NoLimit(least=size):
            return [size] * len(later)


def _by_streets(table: tuple[float, ...], limits: list[int]) -> float:
    return table[min(len(limits), len(table) - 1)]
