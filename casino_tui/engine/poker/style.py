"""How someone plays, counted from the bets that everyone saw."""

from collections.abc import Iterable
from typing import NamedTuple

from casino_tui.engine.money import Amount, capped
from casino_tui.engine.poker.events import Seen


class PlayStyle(NamedTuple):
    hands: Amount = 0
    entered: Amount = 0
    """Hands in which they chose to pay in the first round of betting."""
    opened: Amount = 0
    """Hands in which they bet or raised in it."""
    raises: Amount = 0
    """Bets and raises in the later rounds."""
    calls: Amount = 0
    """Calls in the later rounds."""

    def plus(self, other: "PlayStyle") -> "PlayStyle":
        return PlayStyle(*(capped(mine + theirs) for mine, theirs in zip(self, other, strict=True)))


def style_in(events: Iterable[Seen], seat: int) -> PlayStyle:
    """Of one hand."""
    street = raises = calls = 0
    entered = opened = False
    for event in events:
        if event.kind == "street":
            street = event.street
        elif event.kind == "raised" and event.seat == seat:
            raises += street > 0
            entered, opened = entered or street == 0, opened or street == 0
        elif event.kind == "called" and event.seat == seat and event.paid:
            calls += street > 0
            entered = entered or (street == 0 and not event.bring_in)
    return PlayStyle(1, int(entered), int(opened), raises, calls)
