"""What a strategy remembers between rolls: its place in each progression, and a few counts."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from casino_tui.engine.craps.dice import TOTALS
from casino_tui.engine.craps.events import BetSettled, Event
from casino_tui.formats.craps.conditions import UNBOUNDED, Condition

WON, LOST = 1, 2
_OUTCOMES = range((WON | LOST) + 1)

Memory = tuple[int, ...]
"""The value of each tracker."""
Outcomes = Mapping[str, int]
"""WON or LOST, for each spot that a roll decided."""


class Tracker(NamedTuple):
    """A number that starts at zero and is moved by rolls."""

    after: tuple[tuple[int, ...], ...]
    """The next value, by this value and then by what was read."""
    reads: tuple[tuple[str, ...], ...] | None
    """It moves once for each group of spots, by their outcomes. With None, by the total rolled."""
    is_per_shooter: bool = False

    @property
    def waits_for_outcomes(self) -> bool:
        """Whether a roll that decides none of its spots leaves it as it is."""
        if self.reads is None or self.is_per_shooter:
            return False
        return all(row[0] == value for value, row in enumerate(self.after))

    def moved(self, value: int, total: int, outcomes: Outcomes, sevened_out: bool) -> int:
        if sevened_out and self.is_per_shooter:
            return 0
        if self.reads is None:
            return self.after[value][total]
        for spots in self.reads:
            outcome = 0
            for spot in spots:
                outcome |= outcomes.get(spot, 0)
            value = self.after[value][outcome]
        return value


def outcomes_of(events: Iterable[Event], seat: int) -> dict[str, int]:
    return {
        event.spot: WON if event.outcome == "won" else LOST
        for event in events
        if isinstance(event, BetSettled) and event.seat == seat and event.outcome in ("won", "lost")
    }


def progression(
    on_win: Sequence[int], on_loss: Sequence[int], reads: Iterable[tuple[str, ...]]
) -> Tracker:
    """`on_win` and `on_loss` give the step that follows each step."""
    steps = enumerate(zip(on_win, on_loss, strict=True))
    return Tracker(tuple((step, won, lost, won) for step, (won, lost) in steps), tuple(reads))


def tracker_for(condition: Condition) -> Tracker | None:
    """None if the condition can be read off the table. A count stops where it stops mattering."""
    measure, allowed, spots = condition
    totals = range(max(TOTALS) + 1)
    if measure == "last roll":
        return Tracker((tuple(totals),) * len(totals), None)
    if measure in ("won", "lost"):
        wanted = WON if measure == "won" else LOST
        return Tracker((tuple(int(bool(each & wanted)) for each in _OUTCOMES),) * 2, (spots,))
    if measure not in ("rolls", "hits"):
        return None
    assert isinstance(allowed, range)
    most = allowed.start if allowed.stop == UNBOUNDED else allowed.stop
    counts = [(count, min(count + 1, most)) for count in range(most + 1)]
    if measure == "rolls":
        return Tracker(tuple((more,) * len(totals) for _, more in counts), None, True)
    after = (tuple(more if each & WON else same for each in _OUTCOMES) for same, more in counts)
    return Tracker(tuple(after), (spots,), True)
