"""The bets of a hand, each with a rough idea of how often a sound player raises or folds there."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:  # The save holds a memory, and the lobby should not load poker for it.
    from casino_tui.engine.poker.view import View

_OPENS = 0.9
"""Divided by the players behind, the share of hands that is played when first to enter."""
_MOST_OPENING_RAISES = 0.5
_BETS = 0.4
"""Against one opponent, when nobody has bet."""
_RAISES = 0.15
"""Against one opponent's bet."""
_MOST_FOLDS = 0.9
_HUGE_POTS, _DEEP_POTS = 4, 12
"""A sound player who has the second behind hardly ever raises by more than the first."""


class _Sound(NamedTuple):
    """How expert's play against itself differs by game."""

    folds: tuple[float, float]
    """Against one player, times the price: on the first street, and on the others."""
    company: float
    """The share that stays in is divided by the number of opponents, to this power."""
    raises: float


_BIG_BETS = _Sound((0.9, 1.15), 0.6, 1)
_AT_LIMITS = {
    "holdem": _Sound((0.5, 1.3), 0.4, 1.25),
    "stud": _Sound((0.7, 1.0), 0.2, 1.3),
    "draw": _Sound((1.1, 1.4), 0.8, 1.1),
}


class Decision(NamedTuple):
    seat: int
    street: int
    kind: str
    """Of its event."""
    sound_raises: float | None
    """None if the player could not raise."""
    sound_folds: float | None
    is_huge_raise: bool | None
    """None unless the stacks were deep and there was no limit."""


def decisions_in(view: "View") -> Iterator[Decision]:
    setup, seats = view.setup, len(view.seats)
    stacks, bets, live = list(setup.stacks), [0] * seats, set(range(seats))
    street = pot = raises = 0
    for event in view.log:
        if event.kind == "street":
            street, raises = event.street, 0
        elif event.kind == "gathered":
            bets = [0] * seats
        elif event.kind == "returned":
            pot -= event.amount
        if event.kind not in ("posted", "called", "raised", "folded"):
            continue
        seat, paid = event.seat, getattr(event, "paid", 0)
        if event.kind != "posted" and not getattr(event, "bring_in", False):
            owed = min(max(bets) - bets[seat], stacks[seat])
            raising, folding = _sound_rates(view, street, raises, owed / max(pot, 1), len(live) - 1)
            is_capped = (
                setup.rules.betting.kind == "limit" and raises >= setup.rules.betting.cap - 1
            )
            room = min(stacks[seat] - owed, max(stacks[other] for other in live - {seat}))
            is_deep = setup.rules.betting.kind == "no-limit" and room > _DEEP_POTS * (pot + owed)
            yield Decision(
                seat,
                street,
                event.kind,
                raising if room and not is_capped else None,
                folding if owed else None,
                paid - owed > _HUGE_POTS * (pot + owed) if is_deep else None,
            )
        stacks[seat], bets[seat], pot = stacks[seat] - paid, bets[seat] + paid, pot + paid
        if event.kind == "raised":
            raises += 1
        elif event.kind == "folded":
            live.discard(seat)


def _sound_rates(
    view: "View", street: int, raises: int, price: float, others: int
) -> tuple[float, float]:
    """Of raising and of folding. `price` is the call as a share of the pot."""
    is_limited = view.rules.betting.kind in ("limit", "spread")
    sound = _AT_LIMITS.get(view.rules.game, _BIG_BETS) if is_limited else _BIG_BETS
    if street == 0 and price and not raises and any(view.setup.blinds):
        plays = _OPENS / others
        return min(plays, _MOST_OPENING_RAISES), 1 - plays
    raising = sound.raises * (_RAISES if raises else _BETS) / others**0.5
    folds = min(price * sound.folds[min(street, 1)], _MOST_FOLDS)
    return raising, 1 - (1 - folds) / others**sound.company
