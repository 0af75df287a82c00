"""How much to bet, and how much betting is still to come."""

from casino_tui.engine.poker.actions import Betting
from casino_tui.engine.poker.rules import Limit, NoLimit, PotLimit, Rules, Spread
from casino_tui.engine.poker.state import Hand

# A bet that leaves too little behind to fold might as well be all of it.
_COMMITTED = 0.45


def pot_of(hand: Hand) -> int:
    return sum(hand.gathered) + sum(hand.bets)


def is_big_bet(rules: Rules) -> bool:
    return isinstance(rules.betting, NoLimit | PotLimit)


def sized(rules: Rules, can: Betting, bet: int, pot: int, reach: int, fraction: float) -> int:
    """A legal total that raises by about this fraction of the pot, or the limit if there is one.

    `bet` is what the player has in already, and `reach` the most that anyone could match.
    """
    assert can.least is not None
    assert can.most is not None
    if can.fixed:
        return can.most
    to = bet + can.call + round(fraction * (pot + can.call)) if is_big_bet(rules) else can.most
    if is_big_bet(rules) and to > _COMMITTED * reach:
        to = reach
    return max(can.least, min(to, reach, can.most))


def raises(hand: Hand, can: Betting, fractions: tuple[float, ...]) -> tuple[int, ...]:
    """The totals worth considering, smallest first: none if a raise could gain nothing."""
    if can.least is None or can.bring_in:  # Completing a bring-in only gives a hand away.
        return ()
    bet, pot = hand.bets[can.seat], pot_of(hand)
    theirs = max(hand.bets[seat] + hand.stacks[seat] for seat in hand.live if seat != can.seat)
    if theirs <= bet + can.call:
        return ()
    reach = min(theirs, bet + hand.stacks[can.seat])
    return tuple(sorted({sized(hand.setup.rules, can, bet, pot, reach, f) for f in fractions}))


def later_bets(rules: Rules, street: int, pot: float, stack: float) -> float:
    """A measure of the chips that each player may still put in after this street."""
    limits = _later_limits(rules, street)
    chips = (
        pot * (0, 1.1, 1.7, 2.0)[min(len(limits), 3)] if is_big_bet(rules) else 1.5 * sum(limits)
    )
    return min(chips, 2.0 * pot, stack)


def next_round(rules: Rules, street: int, pot: float, stack: float) -> tuple[float, float]:
    """A bet and a raise for one round that stands in for all those after this street."""
    limits = _later_limits(rules, street)
    if is_big_bet(rules):
        bet = pot * (0, 0.7, 1.3, 1.5)[min(len(limits), 3)]
    else:
        bet = max(limits, default=0) * (0, 1, 1.7, 2)[min(len(limits), 3)]
    return min(bet, stack), min(bet * (3 if is_big_bet(rules) else 2), stack)


def _later_limits(rules: Rules, street: int) -> list[int]:
    """The size of a bet on each street after this one: the least, where there is no limit."""
    later = rules.streets[street + 1 :]
    match rules.betting:
        case Limit(small=small, big=big):
            return [big if each.big else small for each in later]
        case Spread(most=size) | PotLimit(least=size) | NoLimit(least=size):
            return [size] * len(later)
