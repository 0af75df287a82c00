"""Events as moving pictures: cards deal, and chips slide."""

from collections.abc import Iterator
from typing import NamedTuple

from casino_tui.engine.poker import events as e
from casino_tui.engine.poker.view import View, view_after
from casino_tui.ui.poker.scene import Flight


class Shot(NamedTuple):
    """One event: `flights` cross the table as it was `during`, and then `after` is held."""

    during: View
    flights: tuple[Flight, ...]
    frames: int
    after: View
    seconds: float


def shots(view: View, seen: int) -> Iterator[Shot]:
    """A shot for each event of `view` past the first `seen`."""
    before = view_after(view.setup, view.log[:seen], view.seat)
    for index in range(seen, len(view.log)):
        after = view_after(view.setup, view.log[: index + 1], view.seat)
        yield _shot(view.log[index], before, after)
        before = after


def _shot(event: e.Seen, before: View, after: View) -> Shot:
    still = Shot(after, (), 0, after, 0)
    match event:
        case e.Dealt() | e.DealtUnseen():
            frames = 2 if len(after.live) > 5 else 3
            return Shot(before, (Flight("pot", event.seat),), frames, after, 0)
        case e.Gathered():
            bets = [(seat, each.bet) for seat, each in enumerate(before.seats) if each.bet]
            return Shot(after, tuple(Flight(seat, "pot", bet) for seat, bet in bets), 6, after, 0)
        case e.Awarded():
            shares = zip(event.winners, event.shares, strict=True)
            return Shot(before, tuple(Flight("pot", *share) for share in shares), 8, after, 0.2)
        case e.Called() | e.Raised() | e.Folded() | e.Discarded() | e.DiscardedUnseen():
            return still._replace(seconds=0.35)
        case e.BoardDealt() | e.Shown() | e.Mucked():
            return still._replace(seconds=0.6)
        case e.Ended():
            return still._replace(seconds=1.8 if "loss" in event.outcomes else 0.5)
    return still
