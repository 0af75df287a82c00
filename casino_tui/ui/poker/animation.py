"""Events as moving pictures: the computer thinks, cards deal, and chips slide."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from casino_tui.engine.poker import events as e
from casino_tui.engine.poker.view import View, view_after
from casino_tui.ui.poker.scene import Flight

_THINKING_SECONDS = 0.35
_ACTION_SECONDS = 0.35
_REVEAL_SECONDS = 0.6
_AWARD_SECONDS = 0.2
_SHOWDOWN_SECONDS = 1.8
_WALKOVER_SECONDS = 0.5
_CROWD = 5
"""With more players than this, each card is dealt a little quicker."""

_Decision = e.Called | e.Raised | e.Folded | e.Discarded | e.DiscardedUnseen | e.Mucked


class AnimationStep(NamedTuple):
    """`flights` cross the table as it was `during`, and then `after` is held."""

    during: View
    flights: tuple[Flight, ...]
    frames: int
    after: View
    seconds: float


def animation(
    view: View, seen: int, players: Sequence[str | None], waited: float = 0
) -> Iterator[AnimationStep]:
    """The steps for each event of `view` past the first `seen`.

    The time already `waited` for the first comes off a computer player's pause for thought.
    """
    before = view_after(view.setup, view.log[:seen], view.seat)
    for index, event in enumerate(view.log[seen:], seen):
        if isinstance(event, _Decision) and players[event.seat] is None:
            yield _still(before.but(turn=event.seat), _THINKING_SECONDS - waited)
        after = view_after(view.setup, view.log[: index + 1], view.seat)
        yield _step(event, before, after)
        before, waited = after, 0


def _still(view: View, seconds: float) -> AnimationStep:
    return AnimationStep(view, (), 0, view, seconds)


def _step(event: e.Seen, before: View, after: View) -> AnimationStep:
    match event:
        case e.Dealt() | e.DealtUnseen():
            frames = 2 if len(after.live) > _CROWD else 3
            return AnimationStep(before, (Flight("pot", event.seat),), frames, after, 0)
        case e.Gathered():
            bets = (Flight(at, "pot", seat.bet) for at, seat in enumerate(before.seats) if seat.bet)
            return AnimationStep(after, tuple(bets), 6, after, 0)
        case e.Awarded():
            shares = zip(event.winners, event.shares, strict=True)
            flights = tuple(Flight("pot", *share) for share in shares)
            return AnimationStep(before, flights, 8, after, _AWARD_SECONDS)
        case e.BoardDealt() | e.Shown() | e.Mucked():
            return _still(after, _REVEAL_SECONDS)
        case e.Ended():
            is_showdown = "loss" in event.outcomes
            return _still(after, _SHOWDOWN_SECONDS if is_showdown else _WALKOVER_SECONDS)
    return _still(after, _ACTION_SECONDS if isinstance(event, _Decision) else 0)
