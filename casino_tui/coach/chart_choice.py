"""Which page of the solved charts is wanted, and what else there is to choose."""

from typing import NamedTuple

from casino_tui.coach.range_report import SeatRange

TABLE_SIZES = (6, 9, 2)
CHART_BLIND = 100
"""The chips in a chart's big blind."""


class ChartChoice(NamedTuple):
    structure: str = "no-limit"
    depth: int = 100
    has_antes: bool = False
    seats: int = 6
    position: str = "BTN"
    rival: str | None = None
    """Who has raised: first if they act earlier, and otherwise over the player's own raise."""


class ChartPage(NamedTuple):
    choice: ChartChoice
    """The nearest to the one asked for that there is a chart of."""
    title: str
    range: SeatRange
    structures: tuple[str, ...]
    depths: tuple[int, ...]
    positions: tuple[str, ...]
    rivals: tuple[str | None, ...]
