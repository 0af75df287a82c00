"""Where each bet lies on the casino felt, and how the cursor moves between them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate, cycle, islice, pairwise
from typing import NamedTuple

from textual.geometry import Region

# Families too large for a spot each. Choosing one opens its board.
FAMILIES = ("hop", "hornhigh")


class Caption(NamedTuple):
    x: int
    y: int
    text: str
    fg: str


class Cell(NamedTuple):
    spot: str
    region: Region
    label: str = ""
    """Empty in the grid of numbers, where its row and column name it."""
    note: str = ""
    """Small print, which chips may cover."""
    large: bool = False
    wants: tuple[int, ...] = ()
    """The numbers whose progress it shows."""


@dataclass
class FeltLayout:
    title: str = ""
    cells: list[Cell] = field(default_factory=list)
    frames: list[Region] = field(default_factory=list)
    shades: list[Region] = field(default_factory=list)
    captions: list[Caption] = field(default_factory=list)
    numbers: dict[int, Region] = field(default_factory=dict)
    """Where each point is printed."""
    puck_rest: Region = field(default_factory=Region)
    tabs: Region = field(default_factory=Region)
    """The line that names the views, if the table is shown in several."""
    ticker: Region = field(default_factory=Region)
    """The line on which the shooter's rolls are written."""
    tray: Region = field(default_factory=Region)
    """Where the dice rest, if that is on the felt."""

    @property
    def first_spot(self) -> str:
        """Where the cursor starts."""
        return "pass" if any(cell.spot == "pass" for cell in self.cells) else self.cells[0].spot

    def frame(self, inside: Region) -> Region:
        self.frames.append(inside.grow((1, 1, 1, 1)))
        return inside

    def neighbour(self, spot: str, dx: int, dy: int) -> str:
        """The nearest spot in a direction, favouring one in the same row or column."""
        here = next((cell.region for cell in self.cells if cell.spot == spot), None)
        if here is None:
            return self.cells[0].spot
        distances = ((_distance(here, cell.region, dx, dy), cell.spot) for cell in self.cells)
        return min(((far, each) for far, each in distances if far), default=(None, spot))[1]


def _distance(here: Region, there: Region, dx: int, dy: int) -> tuple[float, ...] | None:
    across = max(there.x - here.right, here.x - there.right)
    down = max(there.y - here.bottom, here.y - there.bottom)
    shift_x, shift_y = (b - a for a, b in zip(here.center, there.center, strict=True))
    ahead, aside = (across, down) if dx else (down, across)
    if ahead < 0 or shift_x * dx + shift_y * dy <= 0 or (dx and aside >= 0):
        return None
    return aside >= 0, ahead + max(aside, 0), abs(shift_y if dx else shift_x)


def columns(region: Region, weights: Sequence[int], gap: int = 1) -> list[Region]:
    """Side by side, in proportion, with room for a ruled line between them."""
    edges = [(region.width + gap) * upto // sum(weights) for upto in accumulate(weights, initial=0)]
    return [
        Region(region.x + left, region.y, right - left - gap, region.height)
        for left, right in pairwise(edges)
    ]


def rows(region: Region, heights: Sequence[int], grow: Sequence[int], gap: int = 1) -> list[Region]:
    """One above another. Spare lines are dealt in turn to the rows that `grow` lists."""
    spare = region.height - sum(heights) - gap * (len(heights) - 1)
    dealt = list(islice(cycle(grow), max(spare, 0)))
    found, y = [], region.y
    for index, height in enumerate(heights):
        found.append(Region(region.x, y, region.width, height + dealt.count(index)))
        y = found[-1].bottom + gap
    return found
