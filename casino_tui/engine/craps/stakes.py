"""Sizes of bets: proper bets, table units, and one sum spread over several numbers."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import lcm

from casino_tui.engine.craps.bet import Bet, Pay, Throw
from casino_tui.engine.craps.dice import DISTINCT_THROWS
from casino_tui.engine.craps.legality import amounts, least_to_add, minimum
from casino_tui.engine.craps.rules import Rules, fraction
from casino_tui.engine.craps.table import State
from casino_tui.engine.model import Refusal
from casino_tui.engine.money import DOLLAR, dollars
from casino_tui.engine.words import listed


@lru_cache(maxsize=1024)
def winning_ratios(bet: Bet, point: int | None) -> tuple[Fraction, ...]:
    """What the next roll can pay on a new bet, lowest first."""
    verdicts = (bet.decide(Throw(dice, sum(dice), point, ())) for dice in DISTINCT_THROWS)
    return tuple(
        sorted({each.ratio for each in verdicts if isinstance(each, Pay) and each.ratio > 0})
    )


def proper_coin(rules: Rules) -> int:
    """A proper bet is paid in full in these: dollars, unless the table plays for cents."""
    return DOLLAR if rules.minimum >= DOLLAR else rules.payout_step


def proper_step(state: State, bet: Bet) -> int:
    """A proper bet is a multiple of so many cents."""
    ratios = winning_ratios(bet, state.puck.point)
    return proper_coin(state.rules) * lcm(*(ratio.denominator for ratio in ratios))


def proper_above(state: State, bet: Bet, stake: int) -> int:
    """The least proper bet of at least that stake, and at least the table's minimum."""
    return _rounded_up(max(stake, minimum(state, bet)), proper_step(state, bet))


def proper_below(state: State, bet: Bet, stake: int) -> int:
    """The largest proper bet of at most that stake, or else the least that the table takes."""
    return proper_above(state, bet, stake - stake % proper_step(state, bet))


def proper_chip(state: State, seat: int, spot: str, chip: int) -> int:
    """What a click adds: the chip, made up to a proper bet if the limit and the rack allow."""
    player, bet = state.seats[seat], state.bets[spot]
    stake = player.stake(bet.home)
    proper = proper_above(state, bet, stake + chip) - stake
    allowed = amounts(state, seat, spot)
    return (
        proper if proper in allowed or not allowed else max(chip, least_to_add(state, player, bet))
    )


def spread(rules: Rules, numbers: Sequence[int], total: int | None) -> dict[int, int]:
    """Each number's share of one sum, as in `$22 inside`. With no sum, the least on each."""
    steps = {number: fraction(rules.pays.place[number]).denominator * DOLLAR for number in numbers}
    least = {number: _rounded_up(rules.minimum, step) for number, step in steps.items()}
    if total is None:
        return least
    for shares in (least, steps):
        count, over = divmod(total, sum(shares.values()))
        if count and not over:
            return {number: count * share for number, share in shares.items()}
    # Where the two differ in shape, as at a crapless table, only the first meets every minimum.
    is_same_shape = len({Fraction(least[number], steps[number]) for number in numbers}) == 1
    step = sum((steps if is_same_shape else least).values())
    below = max(total - total % step, sum(least.values()))
    nearest = [dollars(each, brief=True) for each in (below, below + step)]
    raise Refusal(
        f"The amount is the sum for {listed(numbers)}, in steps of "
        f"{dollars(step, brief=True)}: try {listed(nearest, 'or')}."
    )


def _rounded_up(amount: int, step: int) -> int:
    return -(-amount // step) * step
