"""Bets and calls as shares of the pot."""

from casino_tui.engine.poker.actions import Betting
from casino_tui.engine.poker.view import View


def raise_by_share(can: Betting, bet: int, pot: int, share: float) -> int:
    """The total that raises by this share of the pot after calling. It may not be allowed.

    `bet` is what the player has in already this round, and `pot` includes every bet.
    """
    return bet + can.call + round(share * (pot + can.call))


def share_needed(view: View, can: Betting) -> float | None:
    """The share of the pot that a call must win to pay for itself, if there is one to make."""
    if not (can.call and can.may_fold):
        return None
    me = view.seats[can.seat]
    mine = me.gathered + me.bet + can.call  # Nobody wins more from a player than they put in.
    return can.call / (can.call + sum(min(seat.gathered + seat.bet, mine) for seat in view.seats))
