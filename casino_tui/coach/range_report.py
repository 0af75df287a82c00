"""The ranges at one moment of a hand, in plain values, so that showing them needs no NumPy."""

from typing import NamedTuple

from casino_tui.coach.decision_review import Odds, PlannedMove


class Holdings(NamedTuple):
    """Some hands of a range: one of the 169 starting hands, or a class such as `Two pair`."""

    name: str
    share: float
    """Of the range."""
    likelihood: float = 0
    """Of a starting hand, how often it would have come this far, beside the likeliest hand."""
    frequencies: tuple[float, ...] = ()
    """Of each move, if the range's player is to bet."""
    values: tuple[float, ...] = ()


class SeatRange(NamedTuple):
    seat: int
    name: str
    grid: tuple[Holdings, ...]
    """In Hold'em, the starting hands by row and column from aces down, suited above the pairs."""
    classes: tuple[Holdings, ...]
    """The strongest first. Before the flop there are none."""
    width: float | None = None
    """In Hold'em, the share of all hands that it amounts to."""
    moves: tuple[PlannedMove, ...] = ()
    """If the player is to bet, with how much of the range makes each."""
    own_cell: int | None = None


class RangeReport(NamedTuple):
    ranges: tuple[SeatRange, ...]
    """The viewer's leads, if they are still in."""
    plan: tuple[PlannedMove, ...] = ()
    """For the viewer's own cards, at their decision."""
    reason: str = ""
    odds: Odds | None = None
