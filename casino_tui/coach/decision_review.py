"""The review of one decision at poker, in plain values, so that showing it needs no NumPy."""

from typing import NamedTuple

from casino_tui.engine.cards import Cards


class DecisionReview(NamedTuple):
    """Amounts are in chips."""

    event: int
    """The decision's index among the hand's events."""
    street: str
    cards: Cards
    played: str
    advised: str
    reason: str
    chance: float | None
    needed: float | None
    cost: float
    error: float
    mistake: bool
