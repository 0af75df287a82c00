"""Bets for a whole range by rule, for pots with too many players to solve.

Hands that are probably best bet for value. Bluffs join them in the proportion that leaves a
caller no gain. The rest call if that is worth more than it costs, against everyone's ranges.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from casino_tui.bots.ranges import Weights
from casino_tui.bots.sizing import is_big_bet, later_bets, pot_of, raises
from casino_tui.bots.survey import Classes
from casino_tui.bots.tree import CALL, FOLD, Bet
from casino_tui.engine.poker.actions import Betting, Raise
from casino_tui.engine.poker.state import Hand

_SLOW_PLAY = 0.1
_CHECK_TO_RAISER = 0.55


class Strategy(NamedTuple):
    bets: tuple[Bet, ...]
    chances: Weights
    """For each bet, how often each class makes it."""


class Holding(NamedTuple):
    classes: Classes
    shares: Weights


def judge(
    hand: Hand, can: Betting, table: Mapping[int, Holding], to: int | None = None
) -> Strategy:
    """The strategy of the seat to act, whose raise would be to `to` or else the usual size."""
    totals = (to,) if to else raises(hand, can, (0.9 if _raised(hand) else 0.7,))
    raising = _raising(hand, can, table, totals[0]) if totals else np.zeros(1)
    folds = can.may_fold and can.call > 0
    staying = _staying(hand, can, table) if folds else np.ones_like(table[can.seat].shares)
    options: list[tuple[Bet, Weights]] = [(FOLD, (1 - raising) * (1 - staying))] if folds else []
    options.append((CALL, (1 - raising) * staying))
    options += [(Raise(to=total), raising) for total in totals]
    return Strategy(tuple(bet for bet, _ in options), np.array([row for _, row in options]))


def staying_share(owed: float, pot: float) -> float:
    """About how much of a range pays this much more to play for this pot."""
    return min(max(1 - 2.0 * owed / (pot + owed), 0.12), 1.0)


def later_gain(wins: Weights) -> Weights:
    """What a hand that ends with this chance of winning gains from each chip of later betting."""
    square = wins * wins
    return square * (0.9 * square - 0.5)


def _soft(excess: Weights, width: float) -> Weights:
    """0 well below zero and 1 well above, so that close decisions are mixed."""
    return np.clip(0.5 + excess / width, 0, 1)


def _raised(hand: Hand) -> bool:
    """Whether anyone has chosen to bet in this round."""
    return (
        hand.round is not None
        and hand.round.level in hand.round.acted_at
        and (hand.round.count > (hand.street == 0 and any(hand.setup.blinds)))
    )


def _raising(hand: Hand, can: Betting, table: Mapping[int, Holding], to: int) -> Weights:
    classes, shares = table[can.seat]
    others = [seat for seat in hand.live if seat != can.seat]
    lead = np.ones_like(shares)
    for seat in others:
        theirs = table[seat]
        lead *= _soft(classes.power[:, None] - theirs.classes.power, 0.02) @ theirs.shares

    opening, last = hand.street == 0, hand.street == len(hand.setup.rules.streets) - 1
    reach = max(hand.bets[seat] + hand.stacks[seat] for seat in others)
    extra = max(min(to, reach) - hand.bets[can.seat] - can.call, 1)
    size = extra / (pot_of(hand) + can.call)
    if _raised(hand):
        needed = 0.6 if opening else 0.8 if last else 0.7
    else:
        needed = 0.36 if opening else 0.6 if last else 0.48
    if not (opening or is_big_bet(hand.setup.rules)):
        needed *= 0.94 ** (len(others) - 1)
    # The larger the bet, the better the hands that call it.
    needed = 1 - (1 - needed) * min(1, (2.0 if opening else 0.45) / size) ** 0.5
    value = _soft(lead - needed, 0.2 * (1 - needed))

    bluffs = np.zeros_like(value)
    if all(hand.stacks[seat] for seat in others) and (_raised(hand) or not opening):
        # Earlier bluffs can still improve, so there is room for more of them.
        ratio = size / (1 + size) * (1 if last else 0.5 if opening else 1.6) / len(others)
        order = np.argsort(classes.power if last else -classes.swing * classes.power**2)
        spare = (shares * (1 - value))[order]
        room = ratio * (shares @ value) - (spare.cumsum() - spare)
        bluffs[order] = np.clip(room / (spare + 1e-12), 0, 1)
    hidden = 0 if opening or last else _CHECK_TO_RAISER if _raiser_to_come(hand) else _SLOW_PLAY
    return (value + (1 - value) * bluffs) * (1 - hidden)


def _raiser_to_come(hand: Hand) -> bool:
    """Whether the last player to bet on an earlier street has yet to act on this one."""
    raisers = [event.seat for event in hand.log if event.kind == "raised"]
    if not raisers or any(hand.bets) or hand.round is None:
        return False
    seat = raisers[-1]
    return seat != hand.turn and seat in hand.with_chips and hand.round.acted_at[seat] is None


def _staying(hand: Hand, can: Betting, table: Mapping[int, Holding]) -> Weights:
    classes = table[can.seat].classes
    level = hand.bets[can.seat] + can.call
    mine = hand.gathered[can.seat] + level
    pot = can.call + sum(min(a + b, mine) for a, b in zip(hand.gathered, hand.bets, strict=True))
    # For each board and rung: the chance of beating everyone, and the calls then collected.
    wins = np.ones(classes.ends.shape[1:], np.float32)
    calls = np.zeros_like(wins)
    behind = 0
    for seat in hand.live:
        if seat == can.seat:
            continue
        theirs, shares = table[seat]
        owed = min(level - hand.bets[seat], hand.stacks[seat])
        staying = staying_share(owed, pot) if owed > 0 else 1.0
        above = shares[::-1].cumsum()[::-1] - shares
        stay = np.clip(staying - above, 0, shares).astype(np.float32)
        ends = np.tensordot(stay, theirs.ends, 1) * len(wins)
        below = ends.cumsum(axis=1) - ends / 2
        below *= staying / (ends.sum(axis=1, keepdims=True) + 1e-9)
        beaten = below + (1 - staying)
        wins *= beaten
        if owed > 0:
            behind += 1
            calls += owed * below / beaten
    stack = min(
        hand.stacks[can.seat] - can.call,
        max(hand.stacks[seat] for seat in hand.live if seat != can.seat),
    )
    later = later_bets(hand.setup.rules, hand.street, pot, stack)
    worth = wins * (pot + calls) + later * later_gain(wins.astype(np.float64))
    if not hand.setup.rules.bring_in:
        after = sum(seat > can.seat and hand.bets[seat] >= level for seat in hand.live)
        worth += later * (-0.1 if after else 0.05) * wins * (1 - wins)
    gain = classes.ends.reshape(len(classes.ends), -1) @ worth.astype(np.float32).reshape(-1)
    # Each player still to act may raise, and a call that is all-in has nothing to fear from it.
    price = can.call * (1 + (0.07 * behind if stack else 0))
    if hand.street == 0 and any(hand.setup.blinds) and not _raised(hand) and behind:
        price *= 1.3  # Calling the big blind wins nothing at once, and shows a weak hand.
    calling = _soft(gain.astype(np.float64) - price, 0.1 * can.call)
    return np.maximum(calling, _unbeaten(hand, can, table))


def _unbeaten(hand: Hand, can: Betting, table: Mapping[int, Holding]) -> Weights:
    """1 for a finished hand that can at worst tie, as the sums above make too little of ties."""
    power = table[can.seat].classes.power
    if hand.street < len(hand.setup.rules.streets) - 1:
        return np.zeros_like(power)
    others = [table[seat] for seat in hand.live if seat != can.seat]
    beaten = [(theirs.power > power[:, None] + 1e-6) @ shares for theirs, shares in others]
    return np.where(np.sum(beaten, axis=0) < 0.02, 1.0, 0.0)
